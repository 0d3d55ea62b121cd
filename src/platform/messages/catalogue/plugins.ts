import { entries } from '../entry.js'

export const plugins = entries({
  'plugin.from': { en: 'From {packageName}', pt: 'Do pacote {packageName}' },
})
