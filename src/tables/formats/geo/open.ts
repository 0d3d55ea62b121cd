// The way into the readers of vector data. Each is loaded when its format is first met.
import { expects } from '../read-options.js'
import type { Table } from '../table.js'
import { sniffVectorText } from './sniff.js'
import type { TextInput } from './two-passes.js'

/** Undefined, with nothing read, for text that is neither GeoJSON nor GML. */
export async function openVectorText(input: TextInput): Promise<Table | undefined> {
  const { text, label, read } = input
  if (!expects(read, 'geojson') && !expects(read, 'gml')) return undefined
  const format = await sniffVectorText(text, label)
  if (!format || !expects(read, format)) return undefined
  if (format === 'gml') return (await import('./gml/table.js')).openGml(input)
  return (await import('./geojson/table.js')).openGeoJson(input)
}
