import { distUrl } from '../../platform/index.js'
import type { Layer } from '../declared/form.js'

/** For tables that are laid out for people. `read.long` and `read.keepTotals` then apply, as they do to `ingest`. */
export const REPORT: Layer = { reader: { name: 'report', version: 1, moduleUrl: distUrl('sources/reports/reader.js') } }
