import { spawn } from 'node:child_process'
import { type Message, msg, verbatim } from '../../platform/index.js'
import type { ReadableDataset } from '../views.js'
import type { ReaderView } from './readers.js'

// It prints a line once PyArrow has loaded, and then one for each dataset.
const PROGRAM = `
import sys
sys.path = [entry for entry in sys.path if entry]
# PyArrow loads pandas if it is there, which takes longer than all the rest.
class NoPandas:
    def find_spec(self, name, *_):
        if name == "pandas": raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoPandas())
import json, pyarrow as pa, pyarrow.dataset as ds
print("ready", flush=True)
TYPES = {"varchar": pa.string(), "int": pa.int64(), "smallint": pa.int16(),
         "double": pa.float64(), "date": pa.date32(), "boolean": pa.bool_()}
NAMES = {str(arrow): name for name, arrow in TYPES.items()}

def read(folder, keys, listed):
    hive = ds.partitioning(pa.schema([(key, TYPES[name]) for key, name in keys]), flavor="hive") if keys else None
    dataset = ds.dataset(listed or folder, format="parquet", partitioning=hive, partition_base_dir=folder)
    partitions = []
    for fragment in dataset.get_fragments():
        found = ds.get_partition_keys(fragment.partition_expression)
        values = [None if found.get(key) is None else str(found[key]) for key, _ in keys]
        partitions.append({"values": values, "rows": fragment.count_rows()})
    types = [str(dataset.schema.field(key).type) for key, _ in keys]
    return {"types": [NAMES.get(name, name) for name in types], "partitions": partitions}

for request in json.loads(sys.stdin.buffer.read()):
    try:
        answer = read(*request)
    except Exception as error:
        answer = {"error": str(error)}
    print(json.dumps(answer), flush=True)
`

/** The lines that the program printed after loading PyArrow, or undefined if this Python could not. */
function ask(python: string, request: string, signal: AbortSignal): Promise<string[] | undefined> {
  return new Promise((resolve) => {
    const child = spawn(python, ['-c', PROGRAM], { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true, signal })
    const printed: Buffer[] = []
    child.stdout.on('data', (chunk: Buffer) => printed.push(chunk))
    // A Python without PyArrow leaves before it reads the request.
    child.stdin.on('error', () => {}).end(request)
    child.on('error', () => resolve(undefined))
    child.on('close', () => {
      const lines = Buffer.concat(printed).toString().split(/\r?\n/).slice(0, -1)
      resolve(lines.includes('ready') ? lines.slice(lines.indexOf('ready') + 1) : undefined)
    })
  })
}

function parseAnswer(line: string | undefined): ReaderView | Message {
  if (!line?.startsWith('{')) return msg('check.python-silent')
  const answer: ReaderView | { error: string } = JSON.parse(line)
  return 'error' in answer ? verbatim(answer.error) : answer
}

/** One answer for each dataset, from one Python process. Undefined if no Python has PyArrow. */
export async function readWithPyarrow(
  datasets: readonly ReadableDataset[],
  signal: AbortSignal,
): Promise<(ReaderView | Message)[] | undefined> {
  const request = JSON.stringify(
    datasets.map(({ dir, descriptor, parquets, glob }) => [
      dir,
      Object.entries(descriptor.partitionTypes),
      glob ? null : parquets.map((path) => `${dir}/${path}`),
    ]),
  )
  for (const python of process.env.LAGOA_PYTHON ? [process.env.LAGOA_PYTHON] : ['python3', 'python']) {
    const lines = await ask(python, request, signal)
    if (lines) return datasets.map((_, index) => parseAnswer(lines[index]))
  }
  return undefined
}
