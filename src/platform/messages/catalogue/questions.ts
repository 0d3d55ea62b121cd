import { entries } from '../entry.js'

export const questions = entries({
  'question.qualified': {
    en: '{text} ({more})',
    pt: '{text} ({more})',
  },
  'question.count': {
    en: 'Count',
    pt: 'Quantidade',
  },
  'question.mean': {
    en: 'Mean: {name}',
    pt: 'Média: {name}',
  },
  'question.sum': {
    en: 'Sum: {name}',
    pt: 'Soma: {name}',
  },
  'question.name': {
    en: 'Name',
    pt: 'Nome',
  },
  'question.code': {
    en: 'Code',
    pt: 'Código',
  },
  'question.numerator': {
    en: 'Numerator',
    pt: 'Numerador',
  },
  'question.denominator': {
    en: 'Denominator',
    pt: 'Denominador',
  },
  'question.value': {
    en: 'Value',
    pt: 'Valor',
  },
  'question.low': {
    en: '95% CI, low',
    pt: 'IC 95%, inferior',
  },
  'question.high': {
    en: '95% CI, high',
    pt: 'IC 95%, superior',
  },
  'question.per': {
    en: '{title} (per {per, number})',
    pt: '{title} (por {per, number})',
  },
  'question.by': {
    en: '{title}, by {divisions}',
    pt: '{title}, segundo {divisions}',
  },
  'question.filter': {
    en: '{kind, select, not {except } from {from } to {up to } over {over } under {under } other {}}{values}',
    pt: '{kind, select, not {exceto } from {a partir de } to {até } over {acima de } under {abaixo de } other {}}{values}',
  },
  'question.filtered': {
    en: '{name}: {parts}',
    pt: '{name}: {parts}',
  },
  'question.nation': {
    en: 'all states',
    pt: 'todas as UFs',
  },
  'question.months': {
    en: '{places}, {count, plural, one {month} other {months}} {months}',
    pt: '{places}, {count, plural, one {mês} other {meses}} {months}',
  },
  'question.months-lacking': {
    en: 'the lake lacks these months: {months}',
    pt: 'faltam no lake estes meses: {months}',
  },
  'question.only-states': {
    en: 'the lake has only the files of {states}',
    pt: 'o lake só tem os arquivos de {states}',
  },
  'question.states-lacking': {
    en: 'the lake lacks the files of {states}',
    pt: 'faltam no lake os arquivos de {states}',
  },
  'question.year-lacking': {
    en: 'the lake has no file',
    pt: 'o lake não tem nenhum arquivo',
  },
  'question.preliminary': {
    en: 'preliminary data',
    pt: 'dados preliminares',
  },
  'question.generated': {
    en: 'Source: generated data, for a demonstration. It describes nobody.',
    pt: 'Fonte: dados gerados, para demonstração. Não descrevem ninguém.',
  },
  'question.source': {
    en: 'Source: {sources}. Made with Lagoa.',
    pt: 'Fonte: {sources}. Elaborado com o Lagoa.',
  },
  'question.no-chart': {
    en: 'A chart needs a variable in the rows, and some records.',
    pt: 'Um gráfico precisa de uma variável nas linhas e de algum registro.',
  },
  'question.many-series': {
    en: 'A chart takes up to {most, number} series. Filter the second variable, or take it out.',
    pt: 'Um gráfico aceita até {most, number} séries. Filtre a segunda variável ou retire-a.',
  },
  'question.many-steps': {
    en: 'A chart takes up to {most, number} categories. Filter the variable, or choose a coarser one.',
    pt: 'Um gráfico aceita até {most, number} categorias. Filtre a variável ou escolha uma mais agregada.',
  },
  'question.undated': {
    en: 'Records with no date are only in the table.',
    pt: 'Os registros sem data estão só na tabela.',
  },
  'question.largest': {
    en: 'The {most, number} largest of {count, number}. The table has them all.',
    pt: 'Os {most, number} maiores de {count, number}. A tabela tem todos.',
  },
  'question.no-map': {
    en: 'A map needs the state or the municipality in the rows.',
    pt: 'Um mapa precisa da UF ou do município nas linhas.',
  },
  'question.many-maps': {
    en: 'This would take more than {most, number} maps. Filter the other variables, or take them out.',
    pt: 'Seriam mais de {most, number} mapas. Filtre as outras variáveis ou retire-as.',
  },
  'question.off-map': {
    en: 'Only in the table, for want of a place: {names}.',
    pt: 'Só na tabela, por não terem lugar no mapa: {names}.',
  },
  'question.outside': {
    en: 'Only in the table, since the lake lacks the files of their states: {names}.',
    pt: 'Só na tabela, porque o lake não tem os arquivos de suas UFs: {names}.',
  },
  'question.nation-but': {
    en: 'all states but {states}',
    pt: 'todas as UFs, menos {states}',
  },
})
