// The floor of a conversion: unpacks every file under a folder, on one process, and keeps nothing.

import { listCurrent } from '../lib/archive/raw/listing.js'
import { ByteStream } from '../lib/tables/formats/byte-stream.js'
import { unpack } from '../lib/tables/formats/containers/unpack.js'
import { openDbf } from '../lib/tables/formats/dbf/records.js'

for (const { path } of await listCurrent(process.argv[2])) {
  for await (const member of unpack(path)) {
    const bytes = path.endsWith('.dbc') ? (await openDbf(new ByteStream(member.read()), path)).records : member.read()
    for await (const _ of bytes);
  }
}
