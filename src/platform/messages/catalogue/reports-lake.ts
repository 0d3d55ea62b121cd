import { entries } from '../entry.js'

export const reportsLake = entries({
  'report.published': {
    en: 'Published {rows, plural, one {# row} other {# rows}} to {table} at {database}, {created, select, true {a new table} other {in place of {rowsBefore, number}}}, from {files, plural, one {# lake file} other {# lake files}}.',
    pt: '{rows, plural, one {# linha publicada} other {# linhas publicadas}} em {table}, no banco {database}, {created, select, true {uma tabela nova} other {no lugar de {rowsBefore, number}}}, a partir de {files, plural, one {# arquivo} other {# arquivos}} do lake.',
  },
  'report.new-columns': { en: 'New columns: {columns}', pt: 'Colunas novas: {columns}' },
  'report.delta-dry-run': {
    en: 'This was a dry run: nothing was committed.',
    pt: 'Foi só uma simulação: nenhum commit foi feito.',
  },
  'report.delta-stays': { en: '{dir} stays at version {version}.', pt: '{dir} continua na versão {version}.' },
  'report.delta-committed': {
    en: '{dir} is at version {version}: {filesAdded, plural, one {# file} other {# files}} added, {filesRemoved, number} removed.',
    pt: '{dir} está na versão {version}: {filesAdded, plural, one {# arquivo adicionado} other {# arquivos adicionados}}, {filesRemoved, plural, one {# removido} other {# removidos}}.',
  },
  'report.delta-keeps': {
    en: 'the table keeps {rows, plural, one {# row} other {# rows}} that the source lacks; --delete-missing (delete_missing in a pipeline) removes them',
    pt: 'a tabela mantém {rows, plural, one {# linha} other {# linhas}} que a fonte não tem; para remover, use --delete-missing (delete_missing em um pipeline)',
  },
  'report.delta-equal': {
    en: 'Version {version} of {dir} equals its source: {tableRows, plural, one {# row} other {# rows}}.',
    pt: 'A versão {version} de {dir} é igual à fonte: {tableRows, plural, one {# linha} other {# linhas}}.',
  },
  'report.delta-differs': {
    en: 'Version {version} of {dir} differs from its source: it has {tableRows, plural, one {# row} other {# rows}}, and the source {sourceRows, number}.',
    pt: 'A versão {version} de {dir} difere da fonte: ela tem {tableRows, plural, one {# linha} other {# linhas}}, e a fonte, {sourceRows, number}.',
  },
  'report.columns-only-in-source': {
    en: 'columns only in the source: {columns}',
    pt: 'colunas só na fonte: {columns}',
  },
  'report.delta-mend': {
    en: 'To mend it, run delta sync{hasExtra, select, true { with --delete-missing} other {}}.',
    pt: 'Para corrigir, rode delta sync{hasExtra, select, true { com --delete-missing} other {}}.',
  },
  'report.only-in-source': {
    en: '{rows, plural, one {# row} other {# rows}} only in the source',
    pt: '{rows, plural, one {# linha} other {# linhas}} só na fonte',
  },
  'report.only-in-table': {
    en: '{rows, plural, one {# row} other {# rows}} only in the table',
    pt: '{rows, plural, one {# linha} other {# linhas}} só na tabela',
  },
  'report.other-values': {
    en: '{rows, plural, one {# row} other {# rows}} with other values',
    pt: '{rows, plural, one {# linha} other {# linhas}} com outros valores',
  },
  'report.nothing-to-join': {
    en: '{dir} has no small files to join.',
    pt: '{dir} não tem arquivos pequenos para juntar.',
  },
  'report.joined': {
    en: 'Joined {filesRemoved, plural, one {# file} other {# files}} into {filesAdded, number}, with {rows, plural, one {# row} other {# rows}}. {dir} is at version {version}.',
    pt: '{filesRemoved, plural, one {# arquivo reunido} other {# arquivos reunidos}} em {filesAdded, number}, com {rows, plural, one {# linha} other {# linhas}}. {dir} está na versão {version}.',
  },
  'report.vacuumed': {
    en: '{dryRun, select, true {Would delete} other {Deleted}} {files, plural, one {# data file} other {# data files}} ({bytes, number, bytes}){logs, plural, =0 {} one { and # file of the log} other { and # files of the log}}. Versions of the last {retainHours, plural, one {# hour} other {# hours}} stay readable.',
    pt: '{dryRun, select, true {O vacuum apagaria} other {O vacuum apagou}} {files, plural, one {# arquivo} other {# arquivos}} de dados ({bytes, number, bytes}){logs, plural, =0 {} one { e # arquivo do log} other { e # arquivos do log}}. As versões {retainHours, plural, one {da última hora} other {das últimas # horas}} continuam legíveis.',
  },
  'report.vacuum-strangers': {
    en: 'Left alone, since no commit names them: {names}',
    pt: 'Mantidos, pois nenhum commit os cita: {names}',
  },
  'report.diff-shown': {
    en: '{rows} of {total, number}{isCut, select, true {, in {shown} of {columns} columns; --json has all} other {}}',
    pt: '{rows} de {total, number}{isCut, select, true {, em {shown} de {columns} colunas; --json traz todas} other {}}',
  },
  'report.columns-added': { en: 'columns added', pt: 'colunas adicionadas' },
  'report.columns-removed': { en: 'columns removed', pt: 'colunas removidas' },
  'report.columns-retyped': { en: 'columns retyped', pt: 'colunas com outro tipo' },
  'report.title-changed': { en: 'title changed', pt: 'título alterado' },
  'report.values-changed': { en: 'values changed', pt: 'valores alterados' },
  'report.diff-added': { en: 'Added', pt: 'Adicionadas' },
  'report.diff-removed': { en: 'Removed', pt: 'Removidas' },
  'report.diff-changed': { en: 'Changed values', pt: 'Valores alterados' },
  'report.diff-same': { en: 'The rows that were read are the same.', pt: 'As linhas lidas são iguais.' },
  'report.wrote': {
    en: 'Wrote {rows, plural, one {# row} other {# rows}} to {out}{sheets, plural, =0 {} one {} other {, on # sheets}}',
    pt: '{rows, plural, one {# linha gravada} other {# linhas gravadas}} em {out}{sheets, plural, =0 {} one {} other {, em # abas}}',
  },
  'report.kept-as-text': {
    en: 'wrote {keptAsText, plural, one {# value} other {# values}} as text, which a spreadsheet would otherwise change',
    pt: '{keptAsText, plural, one {# valor foi gravado} other {# valores foram gravados}} como texto, para evitar que a planilha faça alterações',
  },
  'report.formulas-guarded': {
    en: "put ' before {formulas, plural, one {# cell} other {# cells}} that a spreadsheet would take for a formula; --no-formula-guard leaves text as it is",
    pt: "foi posto ' antes de {formulas, plural, one {# célula} other {# células}} que uma planilha tomaria por fórmula; --no-formula-guard deixa o texto como está",
  },
  'report.rejects': {
    en: '{rejectedRows, plural, one {# rejected row} other {# rejected rows}}, {values, plural, =0 {0 failed values} one {# failed value ({columns})} other {# failed values ({columns})}}, in {files, plural, one {# raw file} other {# raw files}}',
    pt: '{rejectedRows, plural, one {# linha rejeitada} other {# linhas rejeitadas}}, {values, plural, =0 {0 valores com falha} one {# valor com falha ({columns})} other {# valores com falha ({columns})}}, em {files, plural, one {# arquivo bruto} other {# arquivos brutos}}',
  },
  'report.whole-row': { en: '(row)', pt: '(linha)' },
  'report.rejects-shown': {
    en: '{shown, number} of {total, number} shown; {isLimited, select, true {--limit shows more} other {no more examples are stored}}.',
    pt: 'Mostrando {shown, number} de {total, number}; {isLimited, select, true {--limit mostra mais} other {não há mais exemplos guardados}}.',
  },
  'report.delta-rejects': {
    en: '{name}: what the runs of this Delta table left out is in {dir}, in a folder for each version',
    pt: '{name}: o que as execuções desta tabela Delta deixaram de fora está em {dir}, com uma pasta por versão',
  },
  'report.no-rejects': {
    en: 'No rejected row or failed value{isFiltered, select, true { matches} other {}} in {datasets, plural, one {# dataset} other {# datasets}}.',
    pt: 'Nenhuma linha rejeitada nem valor com falha{isFiltered, select, true { atende ao filtro} other {}} em {datasets, plural, one {# conjunto} other {# conjuntos}}.',
  },
  'meter.parquets-read': { en: 'Parquets read', pt: 'Parquets lidos' },
  'meter.files-identified': { en: 'raw files identified', pt: 'arquivos brutos identificados' },
  'meter.datasets-read': { en: 'datasets read', pt: 'conjuntos lidos' },
  'meter.audit': { en: '{done, number} of {total, number} {what}', pt: '{done, number} de {total, number} {what}' },
  'report.link': {
    en: 'link {path} -> {target} ({action, select, followed {followed} inside {inside} repeated {repeated} other {broken}})',
    pt: 'link {path} -> {target} ({action, select, followed {seguido} inside {interno} repeated {repetido} other {quebrado}})',
  },
  'report.seconds': { en: '{seconds, number, ::.0}s', pt: '{seconds, number, ::.0}s' },
  'report.more-findings': {
    en: '… and {more, number} more, which --verbose and --json list',
    pt: '… e mais {more, number}, que --verbose e --json listam',
  },
  'report.unsupported': {
    en: 'unsupported, so not checked. {why}',
    pt: 'sem suporte, e por isso não conferida. {why}',
  },
  'report.readers': {
    en: 'readers: {hasAny, select, true {{readers}} other {none}}',
    pt: 'leitores: {hasAny, select, true {{readers}} other {nenhum}}',
  },
  'report.delta-version': {
    en: 'Delta, version {isKnown, select, true {{version}} other {unknown}}',
    pt: 'Delta, versão {isKnown, select, true {{version}} other {desconhecida}}',
  },
  'report.checked': {
    en: '{ok, select, true {ok} other {{problems, plural, one {# problem} other {# problems}}}} ({parquets, plural, one {# Parquet} other {# Parquets}}, {rows, plural, one {# row} other {# rows}}; {kind})',
    pt: '{ok, select, true {ok} other {{problems, plural, one {# problema} other {# problemas}}}} ({parquets, plural, one {# Parquet} other {# Parquets}}, {rows, plural, one {# linha} other {# linhas}}; {kind})',
  },
  'report.left-as-later': {
    en: 'Left out for being dated after {day}: {later, plural, one {# file or revision} other {# files or revisions}}.',
    pt: '{later, plural, one {# arquivo ou revisão ficou} other {# arquivos ou revisões ficaram}} de fora por ter data posterior a {day}.',
  },
  'report.no-pyarrow': { en: '{python} could not load PyArrow.', pt: '{python} não conseguiu carregar o PyArrow.' },
  'report.dropped': {
    en: 'Dropped {name}: {rows, plural, one {# row} other {# rows}} in {files, plural, one {# Parquet} other {# Parquets}}.',
    pt: '{name} foi removido: {rows, plural, one {# linha} other {# linhas}} em {files, plural, one {# Parquet} other {# Parquets}}.',
  },
  'report.was-link': {
    en: 'It was a link. The folder that it led to is untouched.',
    pt: 'Era um link. A pasta para onde ele apontava está intacta.',
  },
  'report.parquets-deleted': {
    en: 'Its Parquets are deleted. A build makes them again from the raw files.',
    pt: 'Os Parquets dele foram apagados. Uma conversão os refaz a partir dos arquivos brutos.',
  },
  'report.rows-kept': {
    en: 'Its rows are kept, with no time limit, until you run: {command}',
    pt: 'As linhas dele ficam guardadas, sem prazo, até você rodar: {command}',
  },
  'report.bring-back': { en: 'To bring them back: {command}', pt: 'Para trazê-las de volta: {command}' },
  'report.left-in': {
    en: 'Left in {dir}, since Lagoa did not make them: {names}',
    pt: 'Ficaram em {dir}, pois não foram criados pelo Lagoa: {names}',
  },
  'report.rolled-back': {
    en: 'Rolled back the run of {changedAt}, which had been cut short: {name} has {rows, plural, one {# row} other {# rows}}.',
    pt: 'A execução de {changedAt}, que tinha sido interrompida, foi revertida: {name} tem {rows, plural, one {# linha} other {# linhas}}.',
  },
  'report.undone': {
    en: 'Took back the {redo, select, true {undo} other {change}} of {changedAt}: {name} had {rowsBefore, plural, one {# row} other {# rows}}, and now {exists, select, true {has {rows, plural, one {# row} other {# rows}}} other {is gone}}.',
    pt: '{redo, select, true {O que foi desfeito em {changedAt} foi refeito} other {A alteração de {changedAt} foi desfeita}}: {name} tinha {rowsBefore, plural, one {# linha} other {# linhas}} e agora {exists, select, true {tem {rows, plural, one {# linha} other {# linhas}}} other {não existe mais}}.',
  },
  'report.redo-with': { en: 'To make that change again: {command}', pt: 'Para refazer essa alteração: {command}' },
  'report.changes-kept': {
    en: '{changes, plural, one {# change} other {# changes}}, {bytes, number, bytes}',
    pt: '{changes, plural, one {# alteração} other {# alterações}}, {bytes, number, bytes}',
  },
  'report.swept': {
    en: '{dryRun, select, true {Would remove} other {Removed}} what interrupted runs left in {lakeDir}.',
    pt: '{dryRun, select, true {Seriam} other {Foram}} removidas as sobras de execuções interrompidas em {lakeDir}.',
  },
  'report.nothing-kept': {
    en: 'Nothing is kept for undo in {lakeDir}.',
    pt: 'Não há nada guardado para desfazer em {lakeDir}.',
  },
  'report.freed': {
    en: '{dryRun, select, true {Cleaning would free {total, number, bytes}.} other {Freed {total, number, bytes}. These changes can no longer be undone.}}',
    pt: '{dryRun, select, true {A limpeza liberaria {total, number, bytes}.} other {A limpeza liberou {total, number, bytes}. Estas alterações não podem mais ser desfeitas.}}',
  },
  'report.lake-totals': {
    en: '{datasets, plural, one {# dataset} other {# datasets}}, {rows, plural, one {# row} other {# rows}}, {bytes, number, bytes} in {lakeDir}',
    pt: '{datasets, plural, one {# conjunto} other {# conjuntos}}, {rows, plural, one {# linha} other {# linhas}}, {bytes, number, bytes} em {lakeDir}',
  },
  'report.view-of-delta': {
    en: 'Version {version} of a Delta table. Print this again after each commit.',
    pt: 'Versão {version} de uma tabela Delta. Gere isto de novo após cada commit.',
  },
  'report.view-unfinished': {
    en: 'As it was before a change that has not finished. Print this again after it.',
    pt: 'Como estava antes de uma alteração que ainda não terminou. Gere isto de novo depois dela.',
  },
  'report.view-left-out': { en: 'The view {name} is left out: {cause}', pt: 'A view {name} ficou de fora: {cause}' },
  'report.title': {
    en: 'Title: {title}',
    pt: 'Título: {title}',
  },
  'report.guess': {
    en: 'CHECK THIS: {guess}',
    pt: 'CONFIRA: {guess}',
  },
  'report.dropped-rows': {
    en: '{droppedRows, plural, one {# total, note or repeated row dropped} other {# totals, notes or repeated rows dropped}}',
    pt: '{droppedRows, plural, one {# linha descartada (total, nota ou repetição)} other {# linhas descartadas (totais, notas ou repetições)}}',
  },
})
