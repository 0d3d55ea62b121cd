// Tables inside reports: each row of data counts once, and nothing else is a row. All the files are generated.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ingest, readLayout } from '../../dist/index.js'
import { yazlZip } from '../support/archives.js'
import { desk } from '../support/ingests.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'
import { lagoa } from '../support/workspace.js'

const csv = (text) => `${text.replaceAll('|', '\n')}\n`
const cellsOf = (text) =>
  text.split('|').map((line) => line.split(';').map((cell) => (/^[1-9]\d*$/.test(cell) ? Number(cell) : cell)))
const book = (sheets) =>
  xlsxOf(Object.fromEntries(Object.entries(sheets).map(([name, text]) => [name, sheetXml(cellsOf(text))])))
const FORMATS = [
  ['t.csv', csv],
  ['t.xlsx', (text) => book({ Plan1: text })],
]

describe.each(FORMATS)('in %s', (name, save) => {
  test.each([
    ['last', 'uf;n|SP;10|RJ;25|Total;35', 2, 1],
    ['first', 'uf;n|TOTAL GERAL;35|SP;10|RJ;25', 2, 1],
    ['with no name', 'loja;cidade;n|Alfa;Rio;10|Beta;Natal;25|;;35', 2, 1],
    ['with no name, under subtotals with none', 'loja;item;n|SP;A;4|SP;B;6|;;10|RJ;A;12|RJ;B;13|;;25|;;35', 4, 3],
    ['beside its level', 'nivel;local;n|BR;Brasil;35|UF;Rondônia;10|UF;Acre;25', 2, 1],
    [
      'of several regions',
      'uf;n;Safra 22/23|NORTE;3;3|RR;1;1|RO;2;2|NORDESTE;7;7|MA;3;3|BA;4;4|SUL;25;9|PR;12;4|RS;13;5|NORTE/NORDESTE;10;10|CENTRO-SUL;25;9|BRASIL;35;19',
      6,
      6,
    ],
    [
      'of one state, with a yield of its own',
      'uf;n;area;kg_ha|SUL;35;21;1654|PR;35;21;1651|SC;0;0;0|BRASIL;35;21;1654',
      2,
      2,
    ],
    ['under a row of no known state', 'regiao;uf;n|Norte;AM;10|Norte;;10|Sul;RS;8|Sul;PR;7|Total;;35', 4, 1],
    ['of a region with one state', 'regiao;uf;n|Norte;AM;10|Norte;;10|Sul;RS;18|Sul;PR;7|Sul;;25', 3, 2],
    ['beside a blank state', 'regiao;uf;n|Sul;PR;4|Sul;SC;6|Sul;;10|Norte;AC;20|Norte;PA;5|Norte;;25|Brasil;;35', 4, 3],
    ['named twice', 'regiao;uf;n|Sul;PR;4|Sul;SC;6|Sul;Sul;10|Norte;AC;20|Norte;PA;5|Norte;Norte;25', 4, 2],
    ['beside codes', 'cod;regiao;cod_uf;uf;n|4;Sul;41;Paraná;10|1;Norte;12;Acre;25|;;;Brasil;35', 2, 1],
    ['of regions and no place', 'regiao;n|Norte;10|Sul;20|Ignorado;5|Brasil;35', 3, 1],
    ['far under its states', `uf;n|${'SP;0|'.repeat(600)}RJ;10|MG;25|Brasil;35`, 602, 1],
    ['among its states', `uf;n|${'BA;0|'.repeat(60)}BA;10|BA;25|Brasil;35|CE;0`, 63, 1],
    ['under a longer name', 'item;n|A;10|B;25|Despesa total do mês;35', 2, 1],
    ['beside an operation', 'nome;n|Parcial;4|Outra;1|HISTERECTOMIA TOTAL;5|Mais;25|Total;35', 4, 1],
    ['beside a mean', 'uf;n;preco|SP;10;2,00|RJ;25;4,00|Total;35;3,43', 2, 1],
    ['under subtotals', 'uf;cidade;n|SP;Santos;4|SP;Bauru;6|Subtotal SP;;10|RJ;Rio;25|Subtotal RJ;;25|Total;;35', 3, 3],
    ['as a spreadsheet names them', 'uf;n|SP;4|SP;6|SP Total;10|RJ;25|RJ Total;25|Total Geral;35', 3, 3],
    ['beside a company called TOTAL', 'empresa;n|Alfa;10|TOTAL;7|Beta;18|Total geral;35', 3, 1],
    ['with its own date', 'dia;loja;n|15/01/2024;A;10|16/01/2024;B;20|17/01/2024;C;5|31/01/2024;TOTAL;35', 3, 1],
    ['of a month, dated', 'dia;loja;n|15/01/2024;A;4|16/01/2024;B;6|31/01/2024;TOTAL DO MÊS;10|02/02/2024;C;25', 3, 1],
    ['beside its month', 'dia;loja;n|15/02/2024;A;10|16/02/2024;B;25|Total;Fevereiro;35', 2, 1],
    ['beside a count of rows', 'nf;loja;n|101;A;10|102;B;20|103;C;5|3;Total;35', 3, 1],
    ['named by a count of rows', 'dia;loja;n|15/02/2024;A;10|16/02/2024;B;25|Qtde: 2;;35', 2, 1],
    ['of one part, with no name', 'loja;item;n|SP;A;10|;;10|RJ;A;12|RJ;B;13|;;25|Total;;35', 3, 3],
    ['of the last part, with no name', 'loja;item;n|SP;A;4|SP;B;6|;;10|RJ;A;25|;;25', 3, 2],
    ['of single parts, all with no name', 'loja;item;n|SP;A;10|;;10|RJ;A;25|;;25|;;35', 2, 3],
    ['of single parts, under a named one', 'loja;item;n|SP;A;10|;;10|RJ;A;25|;;25|Total;;35', 2, 3],
    ['that the grand total leaves out', 'uf;cidade;n|SP;Itu;10|Total Paulista;;10|RJ;Rio;25|Total;;35', 2, 2],
    ['among totals of zero', 'uf;sexo;n|AC;F;0|AC;Total;0|AP;F;0|AP;Total;0|SP;F;10|SP;M;25|SP;Total;35', 4, 3],
    ['of zero, named after its group', 'uf;item;n|AC;A;0|Total AC;;0|SP;A;10|SP;B;25|Total SP;;35', 3, 2],
    ['of parts that cancel out', 'uf;item;n|AC;A;-5|AC;B;5|AC;Subtotal;0|SP;A;10|SP;B;25|SP;Subtotal;35', 4, 2],
    ['of one part, beside a sum of its kind', 'item;n|A;4|B;6|Total Paulista;10|C;25|Total Carioca;25', 3, 2],
    [
      'of single parts that the grand total leaves out',
      'item;n|A;10|Total Paulista;10|C;25|Total Carioca;25|Total;35',
      2,
      3,
    ],
    ['that counts an unnamed instalment', 'nome;n|Ana;5|;5|Bia;25|Total;35', 3, 1],
    ['of one row, with no name', 'dia;loja;n|15/02/2024;A;35|;;35', 1, 1],
    ['that leaves a label blank', 'uf;cidade;n|SP;Itu;4|SP;Jaú;7|SP;;11|RJ;Rio;19|RJ;Macaé;5|RJ;;24', 4, 2],
    ['as SQL rolls it up', 'uf;cidade;n|;;35|SP;Itu;4|RJ;Rio;19|SP;Jaú;7|RJ;Macaé;5|RJ;;24|SP;;11', 4, 3],
    ['beside an unknown town', 'uf;cidade;n|SP;;11|SP;Itu;4|SP;;7|RJ;;24|RJ;Rio;19|RJ;Macaé;5', 4, 2],
    ['rolled up among its rows', 'uf;cidade;n|SP;Itu;4|RJ;Rio;19|;;35|SP;Jaú;7|RJ;Macaé;5|RJ;;24|SP;;11', 4, 3],
    ['first, with no name', 'loja;n|;35|Alfa;10|Beta;25', 2, 1],
    ['of the only group, with a blank label', 'uf;cidade;n|SP;Itu;10|SP;Jaú;25|SP;;35', 2, 1],
    ['of each of two groups, with no name', 'uf;cidade;n|SP;Itu;4|;Jaú;7|;;11|RJ;Rio;19|;Magé;5|;;24', 4, 2],
    ['as pandas names it', 'uf;n|SP;10|RJ;25|All;35', 2, 1],
    ['of both sexes', 'uf;sexo;n|SP;Ambos;11|SP;F;4|SP;M;7|RJ;Ambos;24|RJ;F;19|RJ;M;5', 4, 2],
    ['of a cube', 'uf;sexo;n|SP;F;4|SP;M;7|RJ;F;19|RJ;M;5|SP;;11|RJ;;24|;F;23|;M;12|Total;;35', 4, 5],
    ['far under its towns', `uf;cidade;n|${'SP;Itu;0|'.repeat(60)}SP;Jaú;11|RJ;Rio;19|RJ;Macaé;5|SP;;11|RJ;;24`, 63, 2],
    ['with statistics under it', 'item;n|A;10|B;25|Total;35|Média;17|Máximo;25|%;100', 2, 4],
    ['under a mean', 'item;n|A;10|B;20|C;5|Média;12|Total;35', 3, 2],
    ['that counts a size called Média', 'porte;n|Pequena;5|Grande;18|Média;12|Total;35', 3, 1],
    ['as a category', 'uf;sexo;n|SP;Total;10|RJ;Total;25|SP;F;4|RJ;F;20|SP;M;6|RJ;M;5', 4, 2],
    [
      'as places',
      'local;n|Brasil;35|Região Sul;10|Paraná;4|Santa Catarina;6|Sudeste;25|São Paulo;20|Minas Gerais;5',
      4,
      3,
    ],
  ])('a total %s is dropped and counted', async (_, text, count, totals) => {
    const { add, rows } = desk()
    const { outcomes, warnings } = await add({ [name]: await save(text) })
    expect(await rows('SELECT count(*), sum(n) FROM bronze_t')).toEqual([[count, 35]])
    expect([outcomes[0].rows.dropped, warnings]).toEqual([{ total_row: totals }, []])
  })

  test.each([
    ['a company', 'empresa;n|Alfa;10|Beta;20|TOTAL S.A.;30', 3],
    ['a company with its own city', 'empresa;cidade;n|Alfa;Rio;10|Beta;Natal;20|TOTAL;Recife;30', 3],
    ['a sale to TOTAL', 'dia;empresa;n|01/02/2024;A;10|02/02/2024;B;20|03/02/2024;TOTAL;30|04/02/2024;C;7', 4],
    ['a payment in full', 'dia;tipo;n|01/02/2024;Parcial;50|08/02/2024;Parcial;50|15/02/2024;Total;100', 3],
    ['a supplier', 'dia;loja;n|01/02/2024;A;10|02/02/2024;B;15|03/02/2024;Total da Serra;25|04/02/2024;C;7', 4],
    ['a first row under a dated name', 'cliente;cidade;Situação em: 31/01/2024|Ana;Rio;ativo|Bia;Natal;inativo', 2],
    ['a loss', 'dano;n|Perda parcial;12|Perda total;12|Sem dano;40', 3],
    ['a carrier', 'nome;n|Correios;89|Total Express;89|Jadlog;45|Total Express;120|Correios;33', 5],
    ['a toothpaste', 'produto;n|Arroz;5|Feijão;3|Colgate Total;8|Sabão;4|Café;2|Leite;12', 6],
    ['a large last row with no labels, under two others', 'dia;uf;n|31/12/2023;SP;1|01/02/2024;RJ;2|;;4', 3],
    ['a row with no name', 'nome;n|Ana;1|Bia;2|;3|Cid;4|Soma Ltda;9', 5],
    ['a first row of words', 'nome;telefone;telefone;idade|Ana;sem;sem;NI|Bia;3333;4444;12|Cid;5555;6666;13', 3],
    ['a country among countries', 'pais;n|Brasil;30|Chile;10|Peru;20', 3],
    ['a mean', 'uf;rede;n|SP;Total;5|SP;Pública;4|SP;Privada;7|RJ;Total;6|RJ;Pública;5|RJ;Privada;8', 6],
    ['a row with no data, after a gap', 'uf;n|SP;10|RJ;20||AC;sem dado|AM;3|PA;4|RR;1|RO;2', 7],
    ['a word for a number, after a gap', 'nome;cidade;n|Ana;Rio;1|Bia;Natal;2||Caio;Natal;pendente|Davi;Rio;5', 4],
    ['a word for a number, after a total', 'nome;cidade;n|Ana;Rio;1|Posto Total;Natal;2|Caio;Natal;SN|Davi;Rio;5', 4],
    [
      'a row with no amount, under a sentence',
      'nome;cidade;n|Ana;Rio;1|Bia;Natal;2||Os que ainda não pagaram a fatura;;|Caio;Natal;|Davi;Rio;',
      5,
    ],
    ['a row of no known state', 'id;regiao;uf;n|1;Norte;AM;10|2;Norte;;10|3;Sul;RS;5|4;Sul;PR;7', 4],
    ['a shop for all of Brasil', 'loja;regiao;meta;dias;n|A;Norte;100;30;10|B;Brasil;100;30;77|C;Sul;200;30;20', 3],
    ['words under a heading', 'item;qtd;n|Frutas;;|maçã;1;2|Legumes;;|batata;a definir;a cotar|nabo;2;4', 5],
    ['a town under a merged state', 'regiao;uf;cidade;n|Sul;PR;Lapa;5|Sul;;Irati;5|Sul;SC;Lages;7', 3],
    [
      'two exams that are ordered with others',
      'exame;n|Colesterol HDL;123|Colesterol total;123|Bilirrubina direta;41|Bilirrubina total;41|Ureia;9',
      5,
    ],
    ['two companies that tie with others', 'nome;n|Shell;50|Total Express;50|Ale;20|Total Energies;20|Vibra;7', 5],
    [
      'a category called Total, often equal to the other',
      'ano;veto;n|2020;Parcial;2|2020;Total;2|2021;Parcial;1|2021;Total;1|2022;Parcial;5|2022;Total;3',
      6,
    ],
    ['a plan called Total that once adds up', 'plano;n|Básico;50|Básico;50|Total;100|Básico;50|Total;100|Básico;50', 6],
    ['equal instalments under merged names', 'nome;cidade;n|Ana;Rio;5|;;5|Bia;Natal;3|;;3', 4],
    [
      'a category called Total, mostly zero',
      'uf;dano;n|AC;Leve;0|AC;Total;0|SP;Leve;1|SP;Total;4|RJ;Leve;2|RJ;Total;3',
      6,
    ],
    ...[
      'Caio;Lapa;pendente;isento',
      'Caio;Lapa;A definir;Sem dado',
      'Caio;Lapa;viajou;doente',
      'Caio;Rio;Viajou;Doente',
    ].map(
      (row) => [`${row}, after a gap,`, `nome;cidade;a;b|Ana;Rio;1;2|Bia;Natal;2;3||${row}|Davi;Rio;5;6`, 4] as const,
    ),
    ['a last group with only excuses', 'nome;cidade;n|Ana;Rio;1|Bia;Natal;2||Caio;Lapa;pendente|Davi;Itu;isento', 4],
    ['a last group with one excuse', 'nome;cidade;n|Ana;Rio;1|Bia;Natal;2||Caio;Lapa;viajou|Davi;Itu;viajou', 4],
    ['words that give way to numbers', 'nome;n|Ana;1|Bia;2||Caio;viajou|Davi;doente|Eva;3', 5],
    ['towns that are not known', 'uf;cidade;n|SP;Itu;4|SP;Jaú;7|SP;;11|RJ;Rio;19|RJ;;3|MG;Ubá;8|MG;;2', 7],
    [
      'orders with a freight of their own',
      'id;item;n;m;frete|1;;11;2;9|1;A;4;1;|1;B;7;1;|2;;24;2;8|2;A;19;1;|2;B;5;1;',
      6,
    ],
    ['a first and largest count of no known kind', 'tipo;n|;90|A;30|B;20|C;7', 4],
    ['a list of indicators', 'indicador;n|Alunos;900|Turmas;40|Total de escolas;12|Média de alunos;75', 4],
    ['an expense called Contador, with no amount', 'despesa;n|Luz;5|Água;3||Aluguel;|Contador;|Internet;', 5],
    ['a first row of no known kind that adds up by chance', 'raca;n|;2|Branca;1|Parda;1', 3],
    ['a category called Total that is the smallest', 'isencao;n|Nenhuma;800|Parcial;150|Total;50', 3],
    ['a size called Média', 'porte;n|Pequena;5|Grande;18|Média;9', 3],
    ['a last group with only a Média', 'uf;porte;n|SP;Média;4|SP;Grande;6|RJ;Grande;8|RJ;Média;6', 4],
    [
      'a chart of accounts',
      'conta;n|1 Ativo;31|1.1 Caixa;12|1.2 Bancos;19|2 Passivo;47|2.1 Fornecedores;41|2.2 Tributos;6',
      6,
    ],
    ['small counts that add up by chance', 'nome;n|Ana;1|Bia;1|Caio;2|Davi;1|Eva;2|Gil;3', 6],
    ['a mayor with no pay', 'nome;cargo;n|Ana;Contadora;1|Bia;Fiscal;2||Caio;Prefeito;', 3],
    ['a numbered name with no amount', 'uf;n|11 Rondônia;1|12 Acre;2||53 Distrito Federal;', 3],
    ['a company that starts with a number', 'nome;n|Alfa;1|Beta;2|3 Irmãos Ltda.;', 3],
    ['a row with only its name', 'nome;n|Ana;1|Bia;|Maria da Silva Santos de Souza;', 3],
  ])('%s stays', async (_, text, count) => {
    const { add, rows } = desk()
    await add({ [name]: await save(text) })
    expect(await rows('SELECT count(*) FROM bronze_t')).toEqual([[count]])
  })

  test.each([
    ['uf;n|SP;10|RJ;20|Total;35', 30, 65],
    ['uf;n|Brasil;100|São Paulo;10|Bahia;7|Paraná;8', 25, 125],
    ['regiao;uf;n|Sul;PR;4|Norte;AC;20|Brasil;;35', 24, 59],
    ['cliente;n|Ana;100|Bia;200|TOTAL;305', 300, 605],
    ['empresa;n|Vibra;1200|Raízen;670|Ipiranga;300|Total;21000', 2170, 23170],
    ['uf;item;n|SP;A;4|SP;Subtotal;9|RJ;A;3|RJ;Subtotal;8', 7, 24],
    ['uf;item;n;pct|SP;A;10;33,3|SP;B;20;66,7|SP;Subtotal;30;75|RJ;A;4;40|RJ;B;6;60|RJ;Subtotal;10;25', 40, 80],
    ['uf;item;n|SP;A;4|SP;B;6|SP;Subtotal;11|RJ;A;3|RJ;B;2|RJ;Subtotal;5|Total;;16', 15, 47],
    ...['Total Brasil', 'Total do mês', 'Total (R$)', 'Total 2023', 'Valor total', 'Soma', 'Grand Total'].map(
      (label) => [`item;n|A;10|B;20|${label};35`, 30, 65],
    ),
    ['cliente;cidade;n|Ana;Rio;10|Bia;Natal;20|Total;;99', 30, 129],
    ['item;n|A;-100|B;3000|C;-200|Total;2650', 2700, 5350],
    ['loja;item;n|SP;A;40|SP;B;60|RJ;A;12|;;135', 112, 247],
    ['uf;n|Brasil;210|Sudeste;90|SP;12|RJ;6|Sul;40|PR;5|RS;4', 27, 367],
    ['item;n|A;50|B;20|Total Pessoal;75|C;12|D;18|Total Custeio;30|Total geral;105', 100, 310],
    ['item;n|A;50|B;20|Total de pessoal;75|C;12|D;18|Total de custeio;30', 100, 205],
    ['uf;sexo;n|SP;Total;103|SP;H;48|SP;M;52|RJ;Total;51|RJ;H;24|RJ;M;26', 150, 304],
    ['uf;sexo;n|SP;H;48|SP;M;52|SP;Total;100|RJ;H;24|RJ;M;26|RJ;Total;55|MG;H;30|MG;M;31|MG;Total;61', 211, 427],
    ['uf;n|SP;10|RJ;20|Total;15', 30, 45],
    ['item;n|A;10|Total;99|B;20', 30, 129],
    ['item;n|A;10|B;20|C;36|Média;22', 66, 88],
    ['item;n|A;10|B;20|C;36|Total;70|Média;22', 66, 158],
    ['empresa;n|Vibra;10|Ale;40|Shell;36|Total;60', 86, 146],
    [
      'uf;rede;n|SP;Total;10|SP;Pública;7|SP;Estadual;5|SP;Privada;3|RJ;Total;9|RJ;Pública;5|RJ;Estadual;4|RJ;Privada;4|MG;Total;8|MG;Pública;6|MG;Estadual;6|MG;Privada;2',
      42,
      69,
    ],
    ['item;n|A;10|B;20|C;36|Máximo;36|Mínimo;10', 66, 112],
    ['uf;mun;clientes;n|SP;Itu;12;405|SP;Jaú;15;703|SP;;21;1108|RJ;Rio;9;351|RJ;Magé;7;227|RJ;;13;578', 1686, 3372],
    ['produto;n|A;10|B;20|Total do mês;99', 30, 129],
    ['empresa;n|Ale;10|Shell;20|TOTAL;99', 30, 129],
    ['cliente;n|Ana;100|Bia;20|Caio;500|Total;120', 620, 740],
    ['item;n|A;10|B;20|C;36|D;90|Mediana;28', 156, 184],
    ['uf;n|SP;78|RJ;76|MA;71|Brasil;75', 225, 300],
    ['empresa;n|TOTAL;90|Shell;300|Vibra;200|Total geral;700', 590, 1290],
    ['empresa;n|Shell;300|TOTAL;90|Vibra;200|Total geral;700', 590, 1290],
    [
      'Tabela 1612 - Área plantada|Variável - Área (Hectares)|Município;Produto;n|Bauru;Total;500|Bauru;Milho;60|Bauru;Soja;X|Lins;Total;700|Lins;Milho;45|Lins;Soja;25|Fonte: IBGE - Produção Agrícola Municipal',
      130,
      1330,
    ],
  ])('a total that does not add up stops the run, and names two choices: %s', async (text, dropped, kept) => {
    const files = { [name]: await save(text) }
    const { file, lakeDir } = desk()
    const { datasets } = await ingest([file(name, files[name])], { lakeDir })
    expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.unproved-total' } }])
    // Once the rows are found, the format has no part in what becomes of them.
    if (save !== csv) return
    for (const [read, sum] of [
      [{ dropTotals: true }, dropped],
      [{ keepTotals: true }, kept],
    ]) {
      const { add, rows } = desk()
      expect((await add(files, { read })).kinds).toEqual([])
      expect(await rows('SELECT sum(n)::int FROM bronze_t')).toEqual([[sum]])
    }
  })

  test('the later of the two choices holds, for that file and the next', async () => {
    const { add, rows } = desk()
    const files = { [name]: await save('mes;item;n|1;A;10|1;B;20|;Total;35') }
    await add(files, { read: { keepTotals: true } })
    await add(files, { read: { dropTotals: true } })
    await add({ [`next-${name}`]: await save('mes;item;n|2;A;11|2;B;22|;Total;39') })
    expect(await rows('SELECT sum(n)::int FROM bronze_t')).toEqual([[63]])
  })

  test.each([
    'item;n|Bebidas;31|Suco;12|Água;19|Limpeza;12|Sabão;5|Cloro;7',
    'item;n|Pessoal;3451|Salários;2800|Encargos;651|Custeio;1271|Luz;601|Água;670|Material;3124|Papel;1001|Toner;2123|Reserva;900',
    'item;n|Suco;12|Água;19|Bebidas;31|Sabão;5|Cloro;7|Limpeza;12',
    'uf;cidade;n|SP;;11|;Itu;4|;Jaú;7|RJ;;25|;Rio;20|;Macaé;5',
    `item;n|${['A', 'B'].map((name) => `${name};1275|${Array.from({ length: 50 }, (_, at) => `${name}${at};${at + 1}`).join('|')}`).join('|')}`,
  ])(
    'groups that only their numbers tell from their parts stop the run, unless all rows are to be kept (%#)',
    async (text) => {
      const { file, lakeDir, add } = desk()
      const { datasets } = await ingest([file(name, await save(text))], { lakeDir })
      expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.nested-rows' } }])
      const { outcomes } = await add({ [name]: await save(text) }, { read: { keepTotals: true } })
      expect(outcomes[0].rows.written).toBe(text.split('|').length - 1)
    },
  )

  test('a company called TOTAL stays last in its list, even where totals are to be dropped', async () => {
    const { outcomes } = await desk().add(
      { [name]: await save('empresa;n|Ale;10|Shell;20|TOTAL;17') },
      { read: { dropTotals: true } },
    )
    expect(outcomes[0].rows.written).toBe(3)
  })

  test.each(['Meta;1000|% atingido;80', 'Média;200|Acumulado 2023;720', 'Total 2023;720'])(
    'rows under the total that it does not count stop the run, and can be dropped: %s',
    async (under) => {
      const { file, lakeDir, add, rows } = desk()
      const content = await save(`mes;n|jan;100|fev;250|mar;310|abr;140|Total;800|${under}`)
      const { datasets } = await ingest([file(name, content)], { lakeDir })
      expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.under-total' } }])
      await add({ [name]: content }, { read: { dropTotals: true } })
      expect(await rows('SELECT sum(n)::int FROM bronze_t')).toEqual([[800]])
    },
  )

  test.each(['Valor nota', 'Preço total'])('%s is no rate, so a stale total under it stops the run', async (header) => {
    const { file, lakeDir } = desk()
    const { datasets } = await ingest([file(name, await save(`item;${header}|A;10|B;20|C;36|Total;30`))], { lakeDir })
    expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.unproved-total' } }])
  })

  test('whole percentages need not reach their 100', async () => {
    const { outcomes } = await desk().add({ [name]: await save('uf;n|SP;33|RJ;33|MG;33|Total;100') })
    expect(outcomes[0].rows).toMatchObject({ written: 3, dropped: { total_row: 1 } })
  })

  test.each([
    'item;n|A;10|B;25|Total;35||________;________|Ana;Rui|Contadora;Prefeito',
    'item;m;n|A;1;10|B;2;25||Ana;;Rui|Contadora;;Prefeito Municipal|CRC 12345;;',
  ])('signatures are notes: %s', async (text) => {
    const { add, rows } = desk()
    const { outcomes } = await add({ [name]: await save(text) })
    expect([outcomes[0].rows.dropped.note, await rows('SELECT count(*), sum(n) FROM bronze_t')]).toEqual([3, [[2, 35]]])
  })

  test('subtotals with no such name stop the run even where totals are to be dropped', async () => {
    const { file, lakeDir } = desk()
    const path = file(name, await save('item;n|Bebidas;30|Suco;10|Água;20|Limpeza;12|Sabão;5|Cloro;7|Total Geral;42'))
    const { datasets } = await ingest([path], { lakeDir, read: { dropTotals: true } })
    expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.nested-rows' } }])
  })

  test.each([
    'cnpj;nome;n|11222333000181;Ale;100|11444777000161;Shell;300|02461767000143;TOTAL;410',
    'item;n|Sabão;10|Fio;2|Total 12 creme dental;15',
    'cliente;n|Ana;10|Bia;20|Caio;15|;90',
    'indicador;n|Escolas;12|Turmas;40|Total de alunos;900',
    'uf;n|Norte;14|RO;10|AC;20|Sul;33|PR;30|SC;40',
  ])('what only resembles such a total stays, with no stop: %s', async (text) => {
    const { add, rows } = desk()
    await add({ [name]: await save(text) })
    expect(await rows('SELECT count(*) FROM bronze_t')).toEqual([[text.split('|').length - 1]])
  })

  test.each([
    'empresa;n|Ale;10|Shell;20|TOTAL;17',
    'posto;preco|Shell;58|Ale;59|TOTAL;60',
    'isencao;%|Nenhuma;80|Parcial;5|Total;15',
  ])('a row called Total that may be a company or a category stays, with a warning: %s', async (text) => {
    expect((await desk().add({ [name]: await save(text) })).kinds).toEqual(['total-row'])
  })

  test.each([
    ['sexo;taxa|H;10|M;20|Total;16', 2],
    ['cod;local;taxa|1;Brasil;14|2;Norte;17|11;Rondônia;10|12;Acre;20', 2],
    ['ano;uf;taxa|2022;SP;5|2022;RJ;15|2022;Brasil;7|2023;SP;15|2023;RJ;25|2023;Brasil;16', 4],
  ])('the rate of the whole is no row among those of its parts: %s', async (text, count) => {
    const { add, rows } = desk()
    expect((await add({ [name]: await save(text) })).warnings).toEqual([])
    expect(await rows('SELECT count(*), avg(taxa) FROM bronze_t')).toEqual([[count, 15]])
  })

  test.each([
    [';valor;valor|ano;2022;2023|uf;;|RJ;1;2|SP;3;4', 'uf,valor_2022,valor_2023', 2],
    [';;n;n|sexo;;F;M|ano;uf;;|2022;RJ;1;2|2023;SP;3;4', 'ano,uf,n_f,n_m', 2],
    ['campo;tipo;tipo|id;int;int|nome;;|uf;text;text', 'campo,tipo,tipo_1', 3],
  ])("the row in which pandas names its index is the header's last: %s", async (text, names, count) => {
    const { types, outcomes } = await desk().add({ [name]: await save(text) })
    expect([String(Object.keys(types)), outcomes[0].rows.written]).toEqual([names, count])
  })

  test("a year's footnote mark is no part of its name", async () => {
    const { add, rows } = desk()
    await add({ [name]: await save('uf;2022;2023¹|SP;1;2|RJ;3;4') }, { read: { long: true } })
    expect(await rows('SELECT ano::int, sum(valor)::int FROM bronze_t GROUP BY 1 ORDER BY 1')).toEqual([
      [2022, 4],
      [2023, 6],
    ])
  })

  test.each(['Período:;01/01/2024;31/01/2024', 'Relatório de vendas;;Página 1', 'Vendas;Loja 3;Emissão: 01/02/2024'])(
    'a title as wide as its table is no header: %s',
    async (title) => {
      const { add, rows } = desk()
      await add({ [name]: await save(`${title}|dia;loja;n|15/01/2024;A;10|16/01/2024;B;25`) })
      expect(await rows('SELECT count(*), sum(n) FROM bronze_t')).toEqual([[2, 35]])
    },
  )

  test.each([
    '1 Dado preliminar.',
    '1 Dado preliminar',
    '|2 Exclusive Brasília',
    '⁴ Dado preliminar',
    '¹;Dado preliminar.',
  ])('a footnote is no row: %s', async (note) => {
    const { outcomes } = await desk().add({ [name]: await save(`uf;n|SP;10|RJ;25|${note}`) })
    expect(outcomes[0].rows).toMatchObject({ written: 2, dropped: { note: 1 } })
  })

  test.each([
    ['a header in other capitals', 'Cidade;n|Itu;10|Jaú;20||CIDADE;N|Rio;5'],
    ['the names of its authors', 'Cidade;n|Itu;10|Jaú;20|Rio;5|Total;35||Elaborado por;Ana Lima|Revisado por;Rui Paz'],
  ])('%s is no second table', async (_, text) => {
    const { add, rows } = desk()
    await add({ [name]: await save(text) })
    expect(await rows('SELECT count(*)::int, sum(n)::int FROM bronze_t')).toEqual([[3, 35]])
  })

  test('a raised mark that a note explains leaves its word, and a unit keeps its power', async () => {
    const { add, rows } = desk()
    await add({ [name]: await save('cidade;un;n|Campinas²;m²;1|Campinas;m²;2|Campinas;m²;²|² Estimado.') })
    expect(await rows('SELECT cidade, un, count(*) FROM bronze_t GROUP BY ALL')).toEqual([['Campinas', 'm²', 3]])
  })

  test('a report that found no record has no row', async () => {
    const { add } = desk()
    const { outcomes } = await add({ [name]: await save('dia;loja;n|Nenhum registro encontrado') })
    expect(outcomes[0].rows).toMatchObject({ written: 0, dropped: { note: 1 } })
  })

  test('titles, a second row of names, footnotes and notes leave a typed table', async () => {
    const { add, rows } = desk()
    const text =
      'Vendas de 2024||uf;Homens;;Mulheres;|;2023;2024;2023;2024|SP (1);1;2(2);3;4|RJ;5;6;7*;8||Fonte: cadastro|(1) Sem a capital.|(2) Estimado.'
    const { types, warnings } = await add({ [name]: await save(text) })
    expect([Object.keys(types), warnings]).toEqual([
      ['uf', 'homens_2023', 'homens_2024', 'mulheres_2023', 'mulheres_2024'],
      [],
    ])
    expect(await rows('SELECT * EXCLUDE (_title) FROM bronze_t')).toEqual([
      ['SP', 1, 2, 3, 4],
      ['RJ', 5, 6, 7, 8],
    ])
    await add({ [name]: await save(text) }, { read: { long: true } })
    expect(await rows("SELECT ano, homens, mulheres, _title FROM bronze_t WHERE uf = 'RJ'")).toEqual([
      [2023, 5, 7, 'Vendas de 2024'],
      [2024, 6, 8, 'Vendas de 2024'],
    ])
  })

  test.each([
    ['under headers of their own', 'Área (ha)|uf;n|SP;1|RJ;2||Produção (t)|uf;n|SP;3|RJ;4'],
    ['under one header', 'uf;n|Área (ha);|SP;1|RJ;2|Produção (t);|SP;3|RJ;4'],
  ])('blocks %s become one table that names the variable', async (_, text) => {
    const { add, rows } = desk()
    await add({ [name]: await save(text) })
    expect(await rows('SELECT variavel, unidade, sum(n) FROM bronze_t GROUP BY ALL ORDER BY 3')).toEqual([
      ['Área', 'ha', 3],
      ['Produção', 't', 7],
    ])
  })

  test.each([
    ['uf;Casos 2021;% Casos 2021|SP;100;25', { uf: 'SP', ano: 2021, casos: 100, percentual_casos: 25 }],
    ['uf;2021 Área;2021 Óbitos|SP;1;2', { uf: 'SP', ano: 2021, area: 1, obitos: 2 }],
    ['uf;2009/10;2010/11|SP;1;2', { uf: 'SP', safra: '2009/10', valor: 1 }, { uf: 'SP', safra: '2010/11', valor: 2 }],
    ['uf;2021;2022;Total 2021-2022|SP;1;2;3', { uf: 'SP', ano: 2021, valor: 1 }, { uf: 'SP', ano: 2022, valor: 2 }],
    [
      'uf;2021;2022;Variação 2021/2022|SP;1;2;100',
      { uf: 'SP', variacao_2021_2022: 100, ano: 2021, valor: 1 },
      { uf: 'SP', variacao_2021_2022: 100, ano: 2022, valor: 2 },
    ],
    ['uf;Jan;Fev;2024|SP;1;2;3', { uf: 'SP', mes: 1, valor: 1 }, { uf: 'SP', mes: 2, valor: 2 }],
    [
      'uf;2022;2023;2024;jan/24|SP;80;90;1;1',
      { uf: 'SP', ano: 2022, mes: null, valor: 80 },
      { uf: 'SP', ano: 2023, mes: null, valor: 90 },
      { uf: 'SP', ano: 2024, mes: 1, valor: 1 },
    ],
    [
      'uf;2023;01/01/2024;2024|SP;90;1;1',
      { uf: 'SP', data: null, ano: 2023, valor: 90 },
      { uf: 'SP', data: '2024-01-01', ano: 2024, valor: 1 },
    ],
    ...[
      'uf;2023;jan/24;fev/24|SP;90;1;2',
      'uf;2023;jan/24;fev/24;2024|SP;90;1;2;3',
      'uf;Total 2023;jan/24;fev/24;Total 2024|SP;90;1;2;3',
    ].map((text) => [
      text,
      { uf: 'SP', ano: 2023, mes: null, valor: 90 },
      { uf: 'SP', ano: 2024, mes: 1, valor: 1 },
      { uf: 'SP', ano: 2024, mes: 2, valor: 2 },
    ]),
    ['uf;nov-dez-jan 2024|SP;7', { uf: 'SP', ano: 2024, meses: 'nov-dez-jan', valor: 7 }],
    ['uf;Em Branco/ign;2020|SP;1;30', { uf: 'SP', ano: 2020, valor: 30 }, { uf: 'SP', ano: null, valor: 1 }],
    [
      'uf;até 1975;2020;2021|SP;1;30;5',
      ...[
        [2020, 30],
        [2021, 5],
        [null, 1],
      ].map(([ano, valor]) => ({ uf: 'SP', ano, valor })),
    ],
  ])('the periods of %s become rows', async (text, ...expected) => {
    const { add, rows } = desk()
    const { types } = await add({ [name]: await save(text) }, { read: { long: true } })
    expect([Object.keys(types), await rows()]).toEqual([Object.keys(expected[0]), expected.map(Object.values)])
  })

  test('a total leaves its label to the rows under it, and a lone footnote is no number', async () => {
    const { add, rows } = desk()
    await add({
      [name]: await save(
        'uf;sexo;n;m|SP;Total;10;3|;H;4;1|;M;6;2|RJ;Total;25;7|;H;12;(1)|;M;13;7||(1) Dado não disponível.',
      ),
    })
    expect(await rows('SELECT uf, sum(n), min(m) FROM bronze_t GROUP BY 1 ORDER BY 2')).toEqual([
      ['SP', 10, 1],
      ['RJ', 25, 7],
    ])
  })

  test('a long run of asterisks inside a cell is text', async () => {
    const { add, rows } = desk()
    const masked = `9${'*'.repeat(5000)}/2016`
    await add({ [name]: await save(`doc;n|${masked};1|outro;2`) })
    expect(await rows('SELECT doc FROM bronze_t WHERE n = 1')).toEqual([[masked]])
  })

  test('a title with a long run of spaces is a title', async () => {
    const { add, rows } = desk()
    await add({ [name]: await save(`Vendas${' '.repeat(1e6)}de 2024||uf;n|SP;10|RJ;25|Total;35`) })
    expect(await rows('SELECT uf FROM bronze_t ORDER BY n')).toEqual([['SP'], ['RJ']])
  })

  test('a file with other units stops the run', async () => {
    const { add } = desk()
    await add({ [name]: await save('uf;valor;peso|;R$;kg|SP;10;5|RJ;25;6') })
    await add({ [`b${name}`]: await save('uf;valor;peso|;(R$);kg|MG;1;2|ES;3;4') })
    await expect(add({ [`c${name}`]: await save('uf;valor;peso|;R$ mil;kg|AC;1;5|PA;2;6') })).rejects.toThrow(
      'gives valor in R$ mil',
    )
  })

  test.each([
    'uf;2020;2021|SP;1;2|RJ;3;4|Total;4;6||uf;2022;2023|SP;5;6',
    'produto;2023|A;10|B;25|C;1||produto;2024|A;7|B;9',
    'uf;obitos|SP;100|Total;100|Fonte: SIM||sexo;casos|M;70|F;30|Total;100',
    'uf;obitos|SP;100|RJ;50|MG;40||sexo;obitos|M;120|F;70',
    'uf;obitos|SP;100|RJ;50|MG;40|Total;190|sexo;casos|M;120|F;70|Total;190',
    'uf;obitos;leitos|SP;100;9|RJ;50;7||Tabela 2 - Casos por sexo|sexo;casos;altas|Masculino;120;33|Feminino;70;21',
    'uf;2020;2021|SP;1;2|RJ;3;4|MG;5;6||sexo;2022;2023|M;5;6|F;7;8',
    'uf;2010;2022|SP;1;2|RJ;3;4|MG;5;6||lugar;2010;2022|Sul;5;6|Norte;7;8',
    'nome;un;valor|Arroz;kg;1|Sal;kg;2|Total;;3|;;|forma;valor;|Dinheiro;1;|Pix;2;',
    'dia;nome;valor|01/03/2024;Arroz;1|02/03/2024;Sal;2|Fonte: ERP;;|;;|conta;valor;|Luz;10;|Água;20;',
    'uf;obitos|SP;100|RJ;50|MG;40||cidade;uf;casos|Santos;SP;3|Niterói;RJ;4|Betim;MG;5',
    'uf;obitos;leitos|SP;100;9|RJ;50;7|MG;40;2||sexo;casos|M;120|F;70',
    'Loja;Peças;Caixas|Sul;1;9|Norte;5;7|Leste;4;2||Time;Gols;Pontos|Bahia;1;2|Sport;7;3',
    'Loja;Peças|Sul;1|Norte;5|Leste;4||Apelido;Padrinho|Zé;Ana|Tião;Bia',
    'UF;Capital;n|SP;São Paulo;1|AC;Rio Branco;2|PA;Belém;3||Apelido;Padrinho;|Zé;Ana;|Tião;Bia;',
    'bicho;dono|Rex;Ana|Mimi;Bia|Totó;Cid||apelido;padrinho|Zé;Eva|Tião;Ivo',
  ])('a second table with other columns stops the run: %s', async (text) => {
    const { file, lakeDir } = desk()
    const { datasets } = await ingest([file(name, await save(text))], { lakeDir })
    expect(datasets[0].outcomes[0].error.message).toContain('a second table, with other columns, from line 6')
  })

  test('each of two tables is read between its header and its last row', async () => {
    const text = 'uf;n|SP;10|RJ;20|MG;5||cidade;uf;n|Santos;SP;3|Niterói;RJ;4|Betim;MG;5|Bauru;SP;1|Itu;SP;1'
    for (const [read, sum] of [
      [{ headerRow: 1, lastRow: 4 }, 35],
      [{ headerRow: 6 }, 14],
    ]) {
      const { add, rows } = desk()
      await add({ [name]: await save(text) }, { read })
      expect(await rows('SELECT sum(n) FROM bronze_t')).toEqual([[sum]])
    }
  })
})

test.each([
  ['a note', 'produto;v|Gasolina;5,899|Etanol;3,799|Fonte: ANP', {}, 9.698],
  ['a note, in reais', 'orgao;v|A;R$ 1.500|B;R$ 2.300|C;R$ 800|Fonte: Portal', {}, 4600],
  ['a total', 'uf;v|SP;548.952|RJ;12.000|MG;800|Total;561.752', {}, 561_752],
  ['a guarded code', 'cep;v|="01310100";5,899|="20040002";3,799', {}, 9.698],
  ["TabNet's titles", ' Óbitos por UF|Período:2022|"UF";"v"|"SP";5,899|"RJ";3,799|"Total";4,849', {}, 9.698],
  ['years as rows', 'uf;v 2021;v 2022|SP;5.100;5.952|RJ;700;800', { read: { long: true } }, 12_552],
  ['a declared type', 'uf;v|SP;1.500|RJ;2.300|Fonte: Portal', { types: [{ name: 'v', target_type: 'DOUBLE' }] }, 3800],
  ['a note, between commas', 'produto,v|Gasolina,5.899|Etanol,3.799|Fonte: ANP', {}, 9.698],
])('the separator still tells the decimal mark beside %s', async (_, text, options, sum) => {
  const { add, rows } = desk()
  await add({ 't.csv': csv(text) }, options)
  expect(await rows('SELECT sum(v)::DOUBLE FROM bronze_t')).toEqual([[sum]])
})

test.each(['Relatório;Vendas|Ano;2023|Mês;1', 'Cliente;Maria Silva|Limite;1.000,00|Centro de custo;3010'])(
  "a report's parameters are its titles, and no first table: %s",
  async (titles) => {
    const { add, rows } = desk()
    await add({ 't.csv': csv(`${titles}||loja;uf;n|A;SP;1|B;RJ;2|C;MG;3`) })
    expect(await rows('SELECT sum(n) FROM bronze_t')).toEqual([[6]])
  },
)

test('`lake rejects` shows a total, and either flag keeps it', () => {
  const { file, lakeDir } = desk()
  const run = (...words) => lagoa([...words, '--lake', lakeDir]).stdout
  const path = file('t.csv', csv('uf;n|SP;10|RJ;25|Total;35'))
  expect(run('ingest', path)).toContain('dropped=1 (total_row=1)')
  expect(run('lake', 'rejects', '--kind', 'dropped')).toMatch(/t.csv +4 .*a total of other rows +Total;35/)
  for (const flag of ['--keep-totals', '--as-written'])
    expect(run('ingest', path, flag, '--replace')).toContain('written=3')
})

test('a total and a note are found at the end of a file of many blocks, in Windows-1252', async () => {
  const { add, rows } = desk()
  const body = Array.from({ length: 150_000 }, (_, at) => `item ${at};1,50\n`).join('')
  const text = `nome;v\n${body}Total;225.000,00\n\nFonte: relatório`
  const { outcomes } = await add({ 't.csv': Buffer.from(text, 'latin1') })
  expect(outcomes[0].rows.dropped).toEqual({ total_row: 1, blank_line: 1, note: 1 })
  expect(await rows('SELECT count(*), sum(v) FROM bronze_t')).toEqual([[150_000, '225000.00']])
})

test('deep in a large table, a subtotal is found and a company called TOTAL stays', async () => {
  const { add, rows } = desk()
  const shops = (uf, count) =>
    Array.from({ length: count }, (_, at) => `${uf};loja ${at};rua ${at % 7};2${';'.repeat(36)}\n`).join('')
  const line = (text) => `${text}${';'.repeat(36)}\n`
  const header = `uf;nome;rua;n;${Array.from({ length: 36 }, (_, at) => `c${at}`).join(';')}\n`
  const company = line('RJ;TOTAL PNEUS;avenida 1;5')
  await add({
    't.csv': header + shops('SP', 50) + line('SP;Total;;100') + shops('RJ', 9) + company + shops('RJ', 51_000),
  })
  expect(await rows('SELECT count(*), sum(n) FROM bronze_t')).toEqual([[51_060, 102_123]])
})

test('deep in a large table, a number loses its footnote and a unit keeps its power', async () => {
  const { add, rows } = desk()
  const line = (text) => `${text}${';'.repeat(38)}\n`
  const header = `unidade;n;${Array.from({ length: 38 }, (_, at) => `c${at}`).join(';')}\n`
  const half = line('m³;2').repeat(26_000)
  await add({ 't.csv': header + half + line('m³;7 (1)') + half })
  expect(await rows('SELECT unidade, sum(n) FROM bronze_t GROUP BY 1')).toEqual([['m³', 104_007]])
})

test("TabNet's dash is zero, its total is no row even for a mean, and an unknown year is a row with none", async () => {
  const { add, rows } = desk()
  const text = csv(
    ' Internações|Média por UF e Ano|Período:2020-2021|"UF";"2020";"2021";"Ignorado";"Total"|"35 SP";2;-;1;3|"33 RJ";4;...;-;4|"Total";3;0;1;4| Fonte: SIH',
  )
  await add({ 't.csv': text }, { read: { long: true } })
  expect(await rows('SELECT ano, count(valor), sum(valor) FROM bronze_t GROUP BY 1 ORDER BY 1')).toEqual([
    [2020, 2, 6],
    [2021, 1, 0],
    [null, 2, 1],
  ])
})

describe('the same rows twice', () => {
  const [JAN, FEV] = ['loja;n|Alfa;1|Beta;2', 'loja;n|Alfa;3|Beta;4']
  const SUM = 'SELECT sum(n) FROM bronze_t'

  test('a copy of a file is skipped, in the same run or later, unless it is asked for', async () => {
    const { add, rows } = desk()
    await add({ 'd (1).csv': csv(JAN), 'd.csv': csv(JAN) })
    expect((await add({ 'e.csv': csv(JAN) })).outcomes[0].warnings[0].message).toContain('the same content as d.csv')
    expect(await rows(SUM)).toEqual([[3]])
    await add({ 'e.csv': csv(JAN) }, { sameName: 'add' })
    expect(await rows(SUM)).toEqual([[6]])
  })

  test.each([
    ['their rows', 'Tudo', 'loja;n|Beta;4|Alfa;1|Beta;2|Alfa;3'],
    ['their rows and months', 'Consolidado', 'mes;loja;n|jan;Alfa;1|jan;Beta;2|fev;Alfa;3|fev;Beta;4'],
    ['their sums', 'Consolidado', 'loja;n|Alfa;4|Beta;6'],
  ])('a sheet with %s is not added to the others', async (_, name, text) => {
    const { add, rows } = desk()
    const { outcomes } = await add({ 't.xlsx': await book({ Jan: JAN, Fev: FEV, [name]: text }) })
    expect([await rows(SUM), outcomes[0].rows.dropped.repeated_table > 0]).toEqual([[[10]], true])
  })

  test.each([
    ['Resumo', 'loja;n|Alfa;4|Beta;6', 3],
    ['Despesa Geral', 'loja;n|Gama;4|Delta;6', 5],
    ['Resumo', 'loja;n;meta|Alfa;4;9|Beta;6;9', 5],
  ])('beside a sheet of details, %s with the same sum (%s) leaves %i rows', async (name, text, count) => {
    const { add, rows } = desk()
    await add({ 't.xlsx': await book({ Vendas: 'item;loja;n|A;Alfa;1|B;Alfa;3|A;Beta;6', [name]: text }) })
    expect(await rows('SELECT count(*) FROM bronze_t')).toEqual([[count]])
  })

  test('two months that happen to be equal both stay', async () => {
    const { add, rows } = desk()
    await add({ 't.xlsx': await book({ Jan: JAN, Fev: JAN }) })
    expect(await rows(SUM)).toEqual([[6]])
  })

  test('one table zipped as text and as a workbook is one table', async () => {
    const { add, rows } = desk()
    await add({
      't.zip': await yazlZip({
        'v.csv': csv('loja;n|Alfa;1,00|Beta;1.200,00'),
        'v.xlsx': await book({ Plan1: 'loja;n|Alfa;1|Beta;1200' }),
      }),
    })
    expect(Number((await rows(SUM))[0][0])).toBe(1201)
  })

  test.each([
    ['notes', { Notas: 'Valores em reais, sem os impostos.|Revisto em maio.' }, 1],
    ['another table', { Clientes: 'nome;cidade;idade|Ana;Rio;30' }, 2],
  ])('the dataset that was named is updated when its workbook gains a sheet of %s', async (_, sheet, count) => {
    const { add, rows } = desk()
    await add({ 't.xlsx': await book({ Vendas: JAN }) })
    expect((await add({ 't.xlsx': await book({ ...sheet, Vendas: FEV }) })).report.datasets).toHaveLength(count)
    expect(await rows(SUM)).toEqual([[7]])
  })
})

test('a label that is merged over rows is in each of them, and a merged amount counts once', async () => {
  const { add, rows } = desk()
  const cells = cellsOf('periodo;uf;cidade;frete;n|2023;SP;Itu;7;11|;;Jaú;;20|;;;;31|;RJ;Rio;3;300|;;Magé;4;5|;;;7;305')
  cells[3][3] = 7
  const merges = ['A2:A7', 'B2:B4', 'B5:B7', 'D2:D3']
  const { kinds } = await add({ 't.xlsx': await xlsxOf({ Plan1: sheetXml(cells, merges) }) })
  expect(
    await rows('SELECT periodo::int, uf, sum(frete)::int, sum(n)::int FROM bronze_t GROUP BY ALL ORDER BY uf'),
  ).toEqual([
    [2023, 'RJ', 7, 305],
    [2023, 'SP', 7, 31],
  ])
  expect(kinds).toEqual(['doubtful-cells'])
})

test.each([
  ['Valor mês', 2500],
  ['Vagas', 2500],
  ['municipio', 5000],
  ['Remessa', 5000],
])('a merged number under %s is repeated only if it is a code', async (header, sum) => {
  const { add, rows } = desk()
  const cells = cellsOf(`${header};turma|1200;x|;y|1300;x|;y`)
  await add({ 't.xlsx': await xlsxOf({ Plan1: sheetXml(cells, ['A2:A3', 'A4:A5']) }) })
  expect((await rows()).reduce((all, [value]) => all + Number(value), 0)).toBe(sum)
})

test('a merged number that may be a code or an amount stops the run, and names two choices', async () => {
  const { file, lakeDir, add, rows } = desk()
  const cells = cellsOf('nome;ramal;dia|Ana;120;seg|;;ter|Bia;130;seg|;;qua')
  const files = { 't.xlsx': await xlsxOf({ Plan1: sheetXml(cells, ['A2:A3', 'A4:A5', 'B2:B3', 'B4:B5']) }) }
  const { datasets } = await ingest([file('t.xlsx', files['t.xlsx'])], { lakeDir })
  expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'sheet.merged-number' } }])
  for (const [mergedNumbers, count] of Object.entries({ codes: 4, amounts: 2 })) {
    await add(files, { read: { mergedNumbers } })
    expect(await rows('SELECT count(ramal) FROM bronze_t')).toEqual([[count]])
  }
})

test('thousands of subtotals with no name are all dropped', async () => {
  const groups = Array.from({ length: 1500 }, (_, at) => `L${at};A;${at + 3}|L${at};B;5|;;${at + 8}`)
  const { outcomes } = await desk().add({ 't.csv': csv(`loja;item;n|${groups.join('|')}`) })
  expect(outcomes[0].rows).toMatchObject({ written: 3000, dropped: { total_row: 1500 } })
})

test.each(['Total', ''])(
  'totals named "%s" that are too many to check stop the run, and can be dropped',
  async (label) => {
    const [names, padding] = [Array.from({ length: 200 }, (_, at) => `;c${at}`).join(''), ';0'.repeat(200)]
    const group = (at) =>
      [`H;${at + 3}`, 'M;5', `${label};${at + 8}`].map((rest) => `${at};${rest}${padding}`).join('|')
    const text = csv(`cod;sexo;n${names}|${Array.from({ length: 5100 }, (_, at) => group(at)).join('|')}`)
    const { file, lakeDir, add } = desk()
    const { datasets } = await ingest([file('t.csv', text)], { lakeDir })
    expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.many-totals' } }])
    const { outcomes } = await add({ 't.csv': text }, { read: { dropTotals: true } })
    expect(outcomes[0].rows).toMatchObject({ written: 10200, dropped: { total_row: 5100 } })
  },
)

test('a query can ask for the file and the title of each row, and otherwise has neither', async () => {
  const { add, rows } = desk()
  await add(
    { "d'2023.csv": csv('Vendas de 2023||loja;n|Alfa;1'), 'd2024.csv': csv('loja;n|Alfa;2') },
    { partitionBy: ['loja'] },
  )
  expect(await rows('SELECT _file, _title, n FROM bronze_t ORDER BY n')).toEqual([
    ["d'2023.csv", 'Vendas de 2023', 1],
    ['d2024.csv', null, 2],
  ])
  expect(await rows('FROM bronze_t ORDER BY n')).toEqual([
    [1, 'Alfa'],
    [2, 'Alfa'],
  ])
})

test.each([
  [
    "R's row names",
    '"uf";"n"|"1";"SP";10|"2";"RJ";20',
    [
      [1, 'SP', 10],
      [2, 'RJ', 20],
    ],
  ],
  [
    "R's row names, without quotes",
    'uf;n|1;SP;10|2;RJ;20',
    [
      [1, 'SP', 10],
      [2, 'RJ', 20],
    ],
  ],
  [
    'one row that ends in a separator',
    'uf;n|SP;10|RJ;20;|MG;30',
    [
      ['SP', 10],
      ['RJ', 20],
      ['MG', 30],
    ],
  ],
  ['a list in which a name has a comma', 'nome|Ana|Silva, Maria|Bia', [['Ana'], ['Silva, Maria'], ['Bia']]],
  [
    'a list whose first name has a comma',
    'nome|Silva, Maria|Souza, Ana|Bia',
    [['Silva, Maria'], ['Souza, Ana'], ['Bia']],
  ],
])('%s: all the rows are read', async (_, text, expected) => {
  const { add, rows } = desk()
  await add({ 't.csv': csv(text) })
  expect(await rows()).toEqual(expected)
})

test('a separator inside a value is still a rejected row', async () => {
  const { outcomes } = await desk().add({ 't.csv': csv('id;nome;obs|1;Ana;|2;Silva; Bia;|3;Zé;x') })
  expect(outcomes[0].rows).toMatchObject({ written: 2, rejected: 1 })
})

test("a SAS layout's text stays text, and JSON's 1.0 is a whole number", async () => {
  const { add, rows, file } = desk()
  const layout = await readLayout(file('l.sas', 'input @1 V1 $4. @5 V2 3.;'))
  await add({ 'a.txt': '1110007\n1120012\n' }, { read: { layout } })
  expect(await rows()).toEqual([
    ['1110', 7],
    ['1120', 12],
  ])
  const { types } = await desk().add({ 'a.json': '[{"id": 1.0}, {"id": 9007199254740993.0}]' })
  expect(types).toEqual({ id: 'BIGINT' })
})

test('a csv-br export reads back equal', async () => {
  const { add, rows, dir, lakeDir } = desk()
  const sql = `FROM (VALUES ('0012', '3.10', '=1+1', 123456789012345678, -1234.50, DATE '2024-03-15', TIMESTAMP '2024-03-15 10:30:00.25', true),
    ('12', 'a;b', '-x', 5, 0.25, DATE '2024-04-03', TIMESTAMP '2024-04-03 00:00:00', false)) t(a, b, c, d, e, f, g, h)`
  await add({ 'x.csv': csv('a;b|1;2') }, { to: 'bronze/x' })
  const path = join(dir, 't.csv')
  expect(lagoa(['query', sql, '--lake', lakeDir, '--out', path, '--format', 'csv-br']).status).toBe(0)
  const { datasets } = await ingest([path], { lakeDir })
  expect(datasets[0].outcomes[0].warnings).toEqual([])
  expect(await rows()).toEqual(await rows(sql))
})

test.each([
  ['SP', 'RJ', 'Brasil'],
  ['Jan', 'Fev', '2024'],
])('beside the sheets %s and %s, one called %s that has their sums is dropped', async (first, second, both) => {
  const { add, rows } = desk()
  await add({
    't.xlsx': await book({ [first]: 'item;n|A;1|B;2', [second]: 'item;n|A;10|B;22', [both]: 'item;n|A;11|B;24' }),
  })
  expect(await rows('SELECT count(*), sum(n) FROM bronze_t')).toEqual([[4, 35]])
})

test('sheets with equal rows both stay where their names tell them apart', async () => {
  const { add, rows } = desk()
  await add({ 't.xlsx': await book({ Dezembro: 'nome;n|Ana;1|Bia;2', '13º Salário': 'nome;n|Ana;1|Bia;2' }) })
  expect(await rows('SELECT sum(n) FROM bronze_t')).toEqual([[6]])
})

test("TabNet's groups are not added to their indented rows", async () => {
  const { add, rows } = desk()
  const body =
    'Causa;Óbitos|001-031 INFECCIOSAS;30|. 001 Cólera;30|032-052 NEOPLASIAS;70|. 032 Lábio;40|. 033 Esôfago;30|Total;100'
  await add({ 't.csv': csv(`Mortalidade - Brasil|Óbitos segundo Causa|Período:2022|${body}`) })
  expect(await rows('SELECT count(*), sum(obitos) FROM bronze_t')).toEqual([[3, 100]])
})

test('coordinates do not decide how the other numbers are written', async () => {
  const { add, rows } = desk()
  await add({ 't.csv': csv('nome;pop;latitude|A;1.171;-18.3339|B;907;-22.2696|C;12.500;-22.9053') })
  expect(await rows('SELECT sum(pop), min(latitude)::DOUBLE FROM bronze_t')).toEqual([[14578, -22.9053]])
})
