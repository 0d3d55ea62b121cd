// The agency's site, whose pages link to files that follow no rule of naming.
import type { Portal } from '../../archive/index.js'
import { remembered } from '../../platform/index.js'

export const AGENCY = 'https://www.gov.br/anp/pt-br'
export const STATISTICS = `${AGENCY}/centrais-de-conteudo/dados-estatisticos`
const OPEN_DATA = `${AGENCY}/centrais-de-conteudo/dados-abertos`
export const FILES = `${OPEN_DATA}/arquivos`
export const PRODUCTION = `${FILES}/arquivos-fase-de-desenvolvimento-e-producao`

/** The addresses that a page links to, without the endings by which the site shows or serves a file. It is asked once. */
export const linksOn = (page: string): ((portal: Portal) => Promise<URL[]>) =>
  remembered(async (portal: Portal) =>
    (await portal.links(`${OPEN_DATA}/${page}`)).map(
      ({ url }) => new URL(new URL(url).pathname.replace(/\/(view|@@download\/file)$/, ''), url),
    ),
  )
