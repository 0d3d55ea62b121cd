// One SVG with a title, a legend, a drawing and its source. The screen and the saved files both get it from here.

export interface Palette {
  readonly text: string
  readonly muted: string
  readonly surface: string
  /** Of a place with no data. */
  readonly blank: string
}

export const ON_SCREEN: Palette = {
  text: 'var(--text)',
  muted: 'var(--muted)',
  surface: 'var(--surface)',
  blank: 'var(--blank)',
}
export const ON_PAPER: Palette = { text: '#15242b', muted: '#52646d', surface: '#ffffff', blank: '#cfd4d7' }

export interface Swatch {
  readonly label: string
  readonly fill: string
  /** Drawn over it. */
  readonly pattern?: string
}

export interface Drawing {
  readonly plot: Element
  readonly legend: readonly Swatch[]
}

export interface Picture {
  readonly title: string
  readonly subtitle: string
  /** The source line comes last. */
  readonly notes: readonly string[]
  draw(width: number, palette: Palette): Drawing
}

export const FONT = 'Arial, Helvetica, sans-serif'
export const STRIPES = 'url(#few-cases)'
const MARGIN = 16
const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D

export function widthOf(text: string, size = 12, weight = 400): number {
  ruler.font = `${weight} ${size}px ${FONT}`
  return ruler.measureText(text).width
}

function element(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name)
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value))
  made.append(...children)
  return made
}

function wrapped(text: string, width: number, size: number, weight: number): string[] {
  const lines: string[] = []
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`
    if (lines.length > 0 && widthOf(longer, size, weight) <= width) lines[lines.length - 1] = longer
    else lines.push(word)
  }
  return lines
}

export function framed({ title, subtitle, notes, draw }: Picture, width: number, palette: Palette): SVGElement {
  const [room, parts] = [width - 2 * MARGIN, [] as SVGElement[]]
  let y = MARGIN / 2
  const write = (text: string, size: number, fill: string, weight = 400): void => {
    for (const line of wrapped(text, room, size, weight)) {
      y += Math.round(1.35 * size)
      parts.push(element('text', { x: MARGIN, y, fill, 'font-size': size, 'font-weight': weight }, `${line} `))
    }
  }
  write(title, width < 500 ? 15 : 18, palette.text, 700)
  write(subtitle, 13, palette.muted)

  const { plot, legend } = draw(room, palette)
  let x = Infinity
  for (const { label, fill, pattern } of legend) {
    const length = 22 + widthOf(label)
    if (x + length > width - MARGIN) [x, y] = [MARGIN, y + (x === Infinity ? 26 : 20)]
    for (const paint of pattern ? [fill, pattern] : [fill])
      parts.push(
        element('rect', {
          x,
          y: y - 11,
          width: 17,
          height: 13,
          fill: paint,
          stroke: palette.muted,
          'stroke-width': 0.5,
        }),
      )
    parts.push(element('text', { x: x + 22, y, fill: palette.text, 'font-size': 12, class: 'key' }, label))
    x += length + 16
  }
  parts.push(
    element('g', { transform: `translate(${MARGIN} ${y + 12})`, color: palette.text, 'aria-hidden': 'true' }, plot),
  )
  y += 14 + Number(plot.getAttribute('height'))
  for (const note of notes) write(note, 11.5, palette.muted)

  const height = y + MARGIN
  const stripes = element(
    'pattern',
    { id: 'few-cases', width: 5, height: 5, patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(45)' },
    element('rect', { width: 1, height: 5, fill: '#15242b', 'fill-opacity': 0.55 }),
    element('rect', { x: 1, width: 1, height: 5, fill: '#ffffff', 'fill-opacity': 0.7 }),
  )
  return element(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': FONT, role: 'img', 'aria-label': title },
    ...[element('defs', {}, stripes), element('rect', { width, height, fill: palette.surface }), ...parts],
  )
}
