// Hands files to the browser's downloads.

export const fileNameOf = (title: string): string =>
  title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 100)
    .replace(/^-|-$/g, '') || 'lagoa'

const fetchAs = (href: string, download: string): void =>
  Object.assign(document.createElement('a'), { href, download }).click()

export const saveExport = (file: string, name = 'lagoa'): void => fetchAs(`exports/${file}?name=${name}`, '')

export function saveBlob(content: Blob, name: string): void {
  const url = URL.createObjectURL(content)
  fetchAs(url, name)
  setTimeout(() => URL.revokeObjectURL(url), 60_000)
}
