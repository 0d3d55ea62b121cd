import { entries } from '../entry.js'
import { reportsLake } from './reports-lake.js'
import { reportsSources } from './reports-sources.js'

const general = entries({
  'report.error': { en: 'error: {text}', pt: 'erro: {text}' },
  'report.warning': { en: 'warning: {text}', pt: 'aviso: {text}' },
  'report.more-alike': {
    en: '… and {more, number} more like it, which --verbose and --json list',
    pt: '… e mais {more, plural, one {# parecido} other {# parecidos}}, que --verbose e --json listam',
  },
  'report.unexpected': {
    en: 'This was not expected. --verbose shows where it happened.',
    pt: 'Isto não era esperado. --verbose mostra onde aconteceu.',
  },
  'meter.amount': {
    en: '{doneBytes, number, bytes} of {totalBytes, number, bytes}',
    pt: '{doneBytes, number, bytes} de {totalBytes, number, bytes}',
  },
  'meter.pace': {
    en: '{rate, number, bytes}/s, {left, number, duration} left, {count}',
    pt: '{rate, number, bytes}/s, faltam {left, number, duration}, {count}',
  },
  'heading.dataset': { en: 'dataset', pt: 'conjunto' },
  'heading.alias': { en: 'alias', pt: 'apelido' },
  'heading.partitions': { en: 'partitions', pt: 'partições' },
  'heading.files': { en: 'files', pt: 'arquivos' },
  'heading.rows': { en: 'rows', pt: 'linhas' },
  'heading.size': { en: 'size', pt: 'tamanho' },
  'heading.file': { en: 'file', pt: 'arquivo' },
  'heading.line': { en: 'line', pt: 'linha' },
  'heading.column': { en: 'column', pt: 'coluna' },
  'heading.reason': { en: 'reason', pt: 'motivo' },
  'heading.text': { en: 'text', pt: 'texto' },
  'heading.type': { en: 'type', pt: 'tipo' },
  'heading.notes': { en: 'notes', pt: 'observações' },
  'heading.examples': { en: 'examples', pt: 'exemplos' },
  'heading.why': { en: 'why', pt: 'motivo' },
  'heading.version': { en: 'version', pt: 'versão' },
  'heading.time': { en: 'time', pt: 'horário' },
  'heading.operation': { en: 'operation', pt: 'operação' },
  'heading.inserted': { en: 'inserted', pt: 'inseridas' },
  'heading.updated': { en: 'updated', pt: 'atualizadas' },
  'heading.deleted': { en: 'deleted', pt: 'removidas' },
  'heading.engine': { en: 'engine', pt: 'programa' },
  'heading.coverage': { en: 'coverage', pt: 'cobertura' },
  'heading.description': { en: 'description', pt: 'descrição' },
  'heading.source': { en: 'source', pt: 'fonte' },
  'heading.datasets': { en: 'datasets', pt: 'conjuntos' },
  'heading.on-request': { en: 'on request', pt: 'sob demanda' },
  'heading.lake': { en: 'lake', pt: 'lake' },
  'heading.key': { en: 'key', pt: 'chave' },
  'heading.before': { en: 'before', pt: 'antes' },
  'heading.after': { en: 'after', pt: 'depois' },
  'report.page-open': {
    en: 'Lake: {lakeDir}\nPipelines and their files: {workDir}\nOpen this address, and keep it to yourself. Ctrl+C stops.',
    pt: 'Lake: {lakeDir}\nPipelines e seus arquivos: {workDir}\nAbra este endereço e não o compartilhe. Ctrl+C encerra.',
  },
  'report.nothing-to-retry': {
    en: 'The latest run left none of these tasks to retry. Without --retry-errors, every file is checked.',
    pt: 'A última execução não deixou nenhuma destas tarefas para repetir. Sem --retry-errors, todos os arquivos são conferidos.',
  },
  'meter.checking': { en: 'checking', pt: 'conferindo' },
  'meter.finishing': { en: 'finishing', pt: 'finalizando' },
  'meter.listing': { en: 'Listing {name}', pt: 'Listando {name}' },
  'meter.started': {
    en: '{resumed, select, true {Resuming run {runId}:} other {Starting}} {tasks, plural, one {# task} other {# tasks}}, {rawBytes, number, bytes} of raw files, {workers, plural, one {# worker} other {# workers}}',
    pt: '{resumed, select, true {Retomando a execução {runId}:} other {Iniciando}} {tasks, plural, one {# tarefa} other {# tarefas}}, {rawBytes, number, bytes} de arquivos brutos, {workers, plural, one {# processo} other {# processos}}',
  },
  'meter.file-failed': { en: '{file} failed', pt: '{file} falhou' },
  'report.rows': {
    en: '{rows, plural, one {# row} other {# rows}}',
    pt: '{rows, plural, one {# linha} other {# linhas}}',
  },
  'meter.task-ended': {
    en: '{task}: {status, select, ok {ok} failed {failed} other {already-done}} in {seconds, number, duration} ({converted, number} converted, {skipped, number} skipped, {errors, plural, one {# error} other {# errors}})',
    pt: '{task}: {status, select, ok {ok} failed {falhou} other {já concluída}} em {seconds, number, duration} ({converted, plural, one {# convertido} other {# convertidos}}, {skipped, plural, one {# pulado} other {# pulados}}, {errors, plural, one {# erro} other {# erros}})',
  },
  'meter.tasks': { en: '{done, number}/{total, number} tasks', pt: '{done, number}/{total, number} tarefas' },
  'meter.worker-ready': {
    en: 'Taking up to {workers, plural, one {# job} other {# jobs}} at a time from {queue}. Ctrl+C stops.',
    pt: 'Atendendo até {workers, plural, one {# trabalho} other {# trabalhos}} por vez de {queue}. Ctrl+C encerra.',
  },
  'meter.already-in-lake': { en: '{file}: already in the lake', pt: '{file}: já está no lake' },
  'report.see-rejects': { en: 'See them with: {command}', pt: 'Veja quais são com: {command}' },
  'report.removed-from': { en: 'removed from {task}: {names}', pt: 'removido de {task}: {names}' },
  'report.brought-to-schema': {
    en: 'brought to the schema of {task}: {files, plural, one {# Parquet} other {# Parquets}}',
    pt: 'ajuste ao esquema de {task}: {files, plural, one {# Parquet} other {# Parquets}}',
  },
  'report.unknown-files': {
    en: '{files, plural, one {# unknown file} other {# unknown files}} left out: {names} (docs/sources.md has the names that are read)',
    pt: '{files, plural, one {# arquivo desconhecido ficou} other {# arquivos desconhecidos ficaram}} de fora: {names} (docs/sources.md traz os nomes que são lidos)',
  },
  'report.failed': { en: 'failed: {what}: {why}', pt: 'falhou: {what}: {why}' },
  'report.no-converter': {
    en: 'no converter, so left out: {sources}',
    pt: 'sem conversor, e por isso de fora: {sources}',
  },
  'report.errors': {
    en: '{errors, plural, one {# error} other {# errors}}',
    pt: '{errors, plural, one {# erro} other {# erros}}',
  },
  'report.file-failed': { en: '{file}: failed', pt: '{file}: falhou' },
  'report.file-skipped': { en: '{file}: skipped. {why}', pt: '{file}: pulado. {why}' },
  'report.file-unchanged': { en: '{file}: unchanged, skipped', pt: '{file}: sem mudança, pulado' },
  'report.files-unchanged': {
    en: '{files, number} files: unchanged, skipped',
    pt: '{files, number} arquivos: sem mudança, pulados',
  },
  'report.files': { en: '{files, number} files', pt: '{files, number} arquivos' },
  'report.read-as-null': { en: '{token} read as null {count, number}×', pt: '{token} lido como nulo {count, number}×' },
  'report.trimmed': {
    en: 'spaces trimmed from {trimmed, plural, one {# value} other {# values}}',
    pt: 'espaços removidos de {trimmed, plural, one {# valor} other {# valores}}',
  },
  'report.more-columns': {
    en: '{more, plural, one {# more column} other {# more columns}}: --verbose shows them',
    pt: 'mais {more, plural, one {# coluna} other {# colunas}}: use --verbose para ver todas',
  },
  'report.partitioned-by': { en: 'partitioned by {keys}', pt: 'particionado por {keys}' },
  'report.nothing-published': {
    en: 'Nothing was published to this dataset.',
    pt: 'Nada foi publicado neste conjunto.',
  },
  'report.left-out-in': { en: 'What was left out is in {dir}', pt: 'O que ficou de fora está em {dir}' },
  'report.rows-replaced': {
    en: '{rows, plural, one {# earlier row} other {# earlier rows}} left the dataset. To go back: {undo}',
    pt: '{rows, plural, one {# linha anterior saiu} other {# linhas anteriores saíram}} do conjunto. Para voltar atrás: {undo}',
  },
  'report.see-left-out': { en: 'See what was left out: {rejects}', pt: 'Veja o que ficou de fora: {rejects}' },
  'report.query-it': { en: 'Query it: {query}', pt: 'Para consultar: {query}' },
  'report.lake-dry-run': {
    en: 'This was a dry run: the lake is unchanged.',
    pt: 'Foi só uma simulação: o lake não mudou.',
  },
  'report.fact-format': { en: 'format {value}', pt: 'formato {value}' },
  'report.fact-encoding': { en: 'encoding {value}', pt: 'codificação {value}' },
  'report.fact-separator': { en: 'separator {value}', pt: 'separador {value}' },
  'report.fact-quoting': { en: 'quoting {value}', pt: 'modo de aspas "{value}"' },
  'report.fact-titles': { en: 'titles {value}', pt: 'títulos {value}' },
  'report.fact-header-row': { en: 'header row {value}', pt: 'cabeçalho na linha {value}' },
  'report.fact-header-rows': { en: 'header rows {value}', pt: 'linhas de cabeçalho {value}' },
  'report.fact-json-path': { en: 'json path {value}', pt: 'caminho JSON {value}' },
  'report.fact-sheet': { en: 'sheet {value}', pt: 'aba {value}' },
  'report.rows-read': {
    en: '{complete, select, true {all {rows, plural, one {# row} other {# rows}} read} other {a sample of {rows, plural, one {# row} other {# rows}} read (--full reads all)}}',
    pt: '{complete, select, true {leitura completa de {rows, plural, one {# linha} other {# linhas}}} other {amostra de {rows, plural, one {# linha} other {# linhas}} (--full lê todas)}}',
  },
  'report.null-tokens': { en: 'null tokens: {tokens}', pt: 'marcas de nulo: {tokens}' },
  'report.ambiguous': { en: 'ambiguous: {name}: {ambiguity}', pt: 'ambíguo: {name}: {ambiguity}' },
})

type All = typeof general & typeof reportsLake & typeof reportsSources

export const reports: All = { ...general, ...reportsLake, ...reportsSources }
