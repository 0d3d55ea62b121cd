// An answer's chart and its map, each with all that a reader of the saved picture must be told.

import { type ReactNode, useMemo } from 'react'
import type { MapLayer, PlaceMap } from '../../src/answers/questions/map.js'
import type { Outline } from '../../src/answers/questions/outlines.js'
import type { Message } from '../../src/platform/messages/entry.js'
import { IS_DEMO, type ResultOf } from '../api.js'
import { say, sentences } from '../language.js'
import { Select } from '../parts/controls.js'
import { drawChart } from '../pictures/chart.js'
import type { Picture } from '../pictures/frame.js'
import { drawMap } from '../pictures/map.js'
import { Drawn } from '../pictures/picture.js'

type Answered = ResultOf<'answer'>

interface Props {
  readonly answer: Answered
  readonly layer: string | undefined
  readonly onLayer: (name: string) => void
}

export const fewLabelOf = ({ fewCases }: Answered): string =>
  say(`fewer than ${fewCases} cases: an unstable rate`, `menos de ${fewCases} casos: taxa instável`)

function captioned(answer: Answered, name: string | undefined, notes: readonly string[]): Omit<Picture, 'draw'> {
  const { title, filters, scope, gaps, warnings, source } = answer
  const lacking = gaps.length > 0 ? [`${say('Gaps', 'Lacunas')}: ${sentences(gaps)}.`] : []
  return {
    title: title.message,
    subtitle: [name, sentences(filters), sentences(scope)].filter(Boolean).join(' · '),
    notes: [...notes, ...lacking, ...warnings, source.message],
  }
}

function Layers({
  names,
  value,
  onChange,
}: {
  names: string[]
  value: string
  onChange: (name: string) => void
}): ReactNode {
  return names.length > 1 && <Select label={say('Show', 'Mostrar')} options={names} {...{ value, onChange }} />
}

export function AnswerChart({
  answer,
  charts,
  layer,
  onLayer,
}: Props & { charts: Exclude<Answered['charts'], Message> }): ReactNode {
  const chart = charts.find(({ title }) => title.message === layer) ?? (charts[0] as (typeof charts)[number])
  const picture = useMemo((): Picture => {
    const hasIntervals = chart.series.some(({ intervals }) => intervals?.some(Boolean))
    const notes = [
      ...chart.notes.map(({ message }) => message),
      ...(hasIntervals ? [say('With 95% confidence intervals.', 'Com intervalos de confiança de 95%.')] : []),
    ]
    return {
      ...captioned(answer, charts.length > 1 ? chart.title.message : undefined, notes),
      draw: (width, palette) => drawChart({ ...chart, fewLabel: fewLabelOf(answer) }, width, palette),
    }
  }, [answer, chart, charts])
  return (
    <>
      <Layers names={charts.map(({ title }) => title.message)} value={chart.title.message} onChange={onLayer} />
      <Drawn picture={picture} />
    </>
  )
}

export function AnswerMap({
  answer,
  map: { layers },
  outlines,
  borders,
  layer: asked,
  onLayer,
}: Props & { map: PlaceMap; outlines: readonly Outline[]; borders: readonly Outline[] }): ReactNode {
  const layer = layers.find(({ name }) => name.message === asked) ?? (layers.at(-1) as MapLayer)
  const picture = useMemo((): Picture => {
    const drawn = new Set(outlines.map(({ code }) => code))
    const strays = Object.entries(layer.places).flatMap(([code, { value }]) =>
      drawn.has(code) || value === 0 ? [] : code,
    )
    const shown = strays.slice(0, 5).join(', ') + (strays.length > 5 ? '…' : '')
    const notes = [
      ...layer.notes.map(({ message }) => message),
      ...(strays.length > 0
        ? [
            say(
              `Only in the table, for want of an outline: ${shown}.`,
              `Só na tabela, por não terem contorno: ${shown}.`,
            ),
          ]
        : []),
    ]
    const caption = captioned(
      answer,
      layers.length > 1 || !answer.title.message.includes(layer.name.message) ? layer.name.message : undefined,
      notes,
    )
    const credit = IS_DEMO ? '' : say(' Outlines: IBGE.', ' Malha: IBGE.')
    return {
      ...{ ...caption, notes: caption.notes.with(-1, caption.notes.at(-1) + credit) },
      draw: (width, palette) => drawMap({ layer, outlines, borders, fewLabel: fewLabelOf(answer) }, width, palette),
    }
  }, [answer, layer, layers, outlines, borders])
  return (
    <>
      <Layers names={layers.map(({ name }) => name.message)} value={layer.name.message} onChange={onLayer} />
      <Drawn picture={picture} />
    </>
  )
}
