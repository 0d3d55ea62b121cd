import { readdirSync, readFileSync, writeFileSync } from 'node:fs'

/** Writes the licences of the packages that these bundled files belong to. */
export function writeLicences(target, bundled) {
  const packageOf = (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path.replaceAll('\\', '/'))?.[0] ?? []
  const licences = [...new Set(bundled.flatMap(packageOf))].sort().map((dir) => {
    const file = readdirSync(dir).find((name) => /^licen[cs]e/i.test(name))
    return `${dir.replace(/^.*node_modules\//, '')}\n\n${readFileSync(`${dir}/${file}`, 'utf8')}`
  })
  writeFileSync(target, licences.join('\n\n'))
}
