// Preloaded while the build tries the commands: each process adds what it has compiled to its bundle's bytecode.
const { renameSync, writeFileSync } = require('node:fs')
const v8 = require('node:v8')
const vm = require('node:vm')

const { bytecodePath } = require('../lib/platform/start.js')

// Bytecode is accepted only under the flags that it was saved with, which must be those of a process that has just started.
v8.setFlagsFromString = () => {}

vm.Script = class extends vm.Script {
  constructor(text, options) {
    super(text, options)
    if (!options?.filename?.endsWith('.bundle')) return
    process.on('exit', () => {
      const staged = `${options.filename}.${process.pid}`
      writeFileSync(staged, this.createCachedData())
      const own = !process.send && process.env.OWN_BYTECODE
      renameSync(staged, bytecodePath(options.filename, own || 'all'))
    })
  }
}
