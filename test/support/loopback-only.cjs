// Loaded into each test process and each Node process that it starts, so that no test can reach a real portal.
const dns = require('node:dns')
const net = require('node:net')

const loopback = new net.BlockList()
loopback.addSubnet('127.0.0.0', 8)
loopback.addAddress('::1', 'ipv6')

function isLoopback(host) {
  const family = net.isIP(host)
  return family ? loopback.check(host, `ipv${family}`) : host.toLowerCase() === 'localhost'
}

const refusal = (host) =>
  Object.assign(new Error(`Tests may reach only loopback, and ${host} is not that`), { code: 'ERR_NOT_LOOPBACK' })

/** Undefined for a local pipe. Node passes its own arguments already gathered in an array. */
function hostOf(args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args
  if (typeof first === 'object') return first.path ? undefined : first.host || 'localhost'
  return typeof second === 'string' ? second : 'localhost'
}

function guardConnect(connect) {
  return function guardedConnect(...args) {
    const host = hostOf(args)
    if (host === undefined || isLoopback(host)) return connect.apply(this, args)
    // Writes wait for a socket that is connecting, and so do not fail first with another error.
    this.connecting = true
    process.nextTick(() => this.destroy(refusal(host)))
    return this
  }
}

/** Looking up a numeric address, as `listen` does, sends nothing. */
function guardLookup(lookup) {
  return function guardedLookup(host, ...rest) {
    if (!host || net.isIP(host) || isLoopback(host)) return lookup.call(this, host, ...rest)
    return refuseQuery(host, ...rest)
  }
}

function refuseQuery(host, ...rest) {
  const callback = rest.at(-1)
  return typeof callback === 'function' ? process.nextTick(callback, refusal(host)) : Promise.reject(refusal(host))
}

if (net.Socket.prototype.connect.name !== 'guardedConnect') {
  net.Socket.prototype.connect = guardConnect(net.Socket.prototype.connect)
  for (const api of [dns, dns.promises]) {
    api.lookup = Object.defineProperties(guardLookup(api.lookup), symbolsOf(api.lookup))
    const queries = Object.keys(api).filter((name) => /^(resolve|reverse|lookupService)/.test(name))
    for (const name of queries) api[name] = api.Resolver.prototype[name] = refuseQuery
  }
  require('node:module').syncBuiltinESMExports()
}

/** `promisify` reads them. */
function symbolsOf(original) {
  const symbols = Object.getOwnPropertySymbols(original)
  return Object.fromEntries(symbols.map((symbol) => [symbol, Object.getOwnPropertyDescriptor(original, symbol)]))
}

module.exports = { isLoopback, guardConnect, guardLookup }
