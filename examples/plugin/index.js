// A whole source: what its publisher offers, and how its files convert. The publisher is made up, so sync needs --base-url.
import { FetcherApp, formatPartitionToken, Sorter } from 'lagoa'

const catalog = {
  datasets: [{ id: 'diaria', description: 'Rainfall by station and day', coverage: 'yearly' }],
  access: { connections: 2 },
  async *list(datasetId, { portal }) {
    for (const { url } of await portal.links('https://chuvas.example/dados/')) {
      const year = Number(/chuva_(\d{4})\.csv$/.exec(url)?.[1])
      const slice = { year }
      if (year) yield { url, slice, folder: datasetId, base: `diaria_${formatPartitionToken(slice)}`, extension: 'csv' }
    }
  },
}

const daily = {
  sourceId: 'chuvas',
  datasetId: 'diaria',
  partitionTypes: { ano: 'int' },
  contract: {
    id: 'diaria',
    version: 1,
    fields: [
      { name: 'estacao', type: 'text', required: true },
      { name: 'dia', type: 'date', format: 'DD/MM/YYYY' },
      { name: 'chuva_mm', type: 'decimal(6,1)' },
    ],
  },
}

function labelOf({ key }) {
  const year = /^diaria_(\d{4})$/.exec(key)?.[1]
  return year && { identity: year }
}

const converter = {
  sourceId: 'chuvas',
  description: 'Daily rainfall',
  datasetIds: ['diaria'],
  async inventory(files) {
    const sorter = new Sorter()
    for (const { file, label } of sorter.identify(files, labelOf))
      sorter.place(daily, { file, partition: { ano: Number(label.identity) } })
    return sorter.finish()
  },
}

const views = [
  {
    name: 'chuvas',
    description: { en: "A station's day", pt: 'Um dia de uma estação' },
    parts: [{ dataset: 'chuvas/diaria', fields: { _mes: 'month({dia:DATE})', _mm: '{chuva_mm:DECIMAL(6,1)}' } }],
    columns: {
      mes: { sql: '_mes', description: { en: 'Month', pt: 'Mês' } },
      chuva_mm: { sql: '_mm', description: { en: 'Rain, in mm', pt: 'Chuva, em mm' } },
    },
  },
]

export default new FetcherApp({ name: 'chuvas', catalog, converter, views })
