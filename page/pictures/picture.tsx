import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { say } from '../language.js'
import { fileNameOf, saveBlob } from '../save.js'
import { framed, ON_PAPER, ON_SCREEN, type Picture } from './frame.js'

const [SAVED_WIDTH, PIXELS_PER_POINT] = [960, 2]

/** XML cannot hold control characters. */
const svgOf = (picture: Picture): string =>
  new XMLSerializer().serializeToString(framed(picture, SAVED_WIDTH, ON_PAPER)).replace(/\p{Cc}/gu, ' ')

async function pngOf(picture: Picture): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svgOf(picture))}` })
  await image.decode()
  const canvas = new OffscreenCanvas(PIXELS_PER_POINT * image.width, PIXELS_PER_POINT * image.height)
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

/** `picture` must be the same object for as long as it shows the same. */
export function Drawn({ picture, children }: { picture: Picture; children?: ReactNode }): ReactNode {
  const frame = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const holder = frame.current as HTMLDivElement
    let drawnAt = 0
    const draw = (): void => {
      const width = holder.clientWidth
      if (width > 0 && width !== drawnAt) holder.replaceChildren(framed(picture, width, ON_SCREEN))
      drawnAt = width || drawnAt
    }
    draw()
    const observer = new ResizeObserver(() => requestAnimationFrame(draw))
    observer.observe(holder)
    return () => observer.disconnect()
  }, [picture])
  const name = fileNameOf(picture.title)
  return (
    <>
      <div className="picture" ref={frame} />
      <div className="fields">
        <button type="button" onClick={async () => saveBlob(await pngOf(picture), `${name}.png`)}>
          {say('Save as PNG', 'Salvar em PNG')}
        </button>
        <button
          type="button"
          onClick={() => saveBlob(new Blob([svgOf(picture)], { type: 'image/svg+xml' }), `${name}.svg`)}
        >
          {say('Save as SVG', 'Salvar em SVG')}
        </button>
        {children}
      </div>
    </>
  )
}
