import type { Findings } from './findings.js'
import type { Folders } from './repair-text.js'
import type { AuditOptions, AuditWarning, IgnoredCounts } from './report.js'

/** What the sources add up to. */
export class Tally {
  readonly coverage = { expected_files: 0, with_parquet: 0, files_without_converter: 0, sources_without_converter: 0 }
  readonly ignored: IgnoredCounts = { gemeo: 0, nao_tabular: 0, superado: 0, auxiliar: 0, excecao_conhecida: 0 }
  readonly staleRawFiles: string[] = []
  readonly unconvertedSources: string[] = []
  readonly warnings: AuditWarning[] = []
}

/** What the checks of every source share. */
export interface SourceContext extends Pick<AuditOptions, 'downloadsOf'> {
  readonly folders: Folders
  readonly findings: Findings
  readonly tally: Tally
  readonly isException: (rawPath: string) => boolean
}
