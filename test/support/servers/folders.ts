/** Adds an index page for each folder of these files, as a mirror of an FTP server has. */
export function withIndexes(files) {
  const folders = {}
  for (const path of Object.keys(files)) {
    const names = path.split('?')[0].split('/')
    for (let depth = 1; depth < names.length; depth++) {
      const folder = `${names.slice(0, depth).join('/')}/`
      folders[folder] ??= new Set()
      folders[folder].add(names[depth] + (depth < names.length - 1 ? '/' : ''))
    }
  }
  const pages = Object.entries(folders).map(([folder, names]) => [
    folder,
    ({ method }, response) =>
      method === 'PROPFIND'
        ? response.writeHead(405).end()
        : response.end([...names].map((name) => `<a href="${name}">${name}</a>`).join('')),
  ])
  return { ...files, ...Object.fromEntries(pages) }
}
