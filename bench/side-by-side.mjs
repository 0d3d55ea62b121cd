// Runs commands at the same time, and fails if one does.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

await Promise.all(JSON.parse(process.argv[2]).map(([program, ...args]) => promisify(execFile)(program, args)))
