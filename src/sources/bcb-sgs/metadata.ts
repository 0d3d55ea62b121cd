// The pages that describe a series. There is no API: a session remembers which series was chosen.
import { Parser } from 'htmlparser2'
import type { Portal, Reply } from '../../archive/index.js'
import { errorOf, type Message, msg } from '../../platform/index.js'

const SITE = 'https://www3.bcb.gov.br/sgspub'
export const PAGES = {
  basic: `${SITE}/JSP/consultarmetadados/cmiDadosBasicos.jsp`,
  full: `${SITE}/JSP/consultarmetadados/cmiMetadados.jsp`,
} as const
export type Page = keyof typeof PAGES

const SESSIONS = 3
/** Without a browser's headers the site may answer 406. */
const HEADERS = {
  'user-agent': 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
  accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
  'accept-language': 'pt-BR,pt;q=0.9',
}

/** In lower case and without accents, so that the character set does not matter. */
function wordsOf(reply: Reply): string {
  const pieces: string[] = []
  let isScript = false
  new Parser({
    onopentagname(name) {
      isScript = name === 'script'
      pieces.push(' ')
    },
    onclosetag() {
      isScript = false
    },
    ontext: (text) => isScript || pieces.push(text),
  }).end(reply.text())
  return pieces.join('').normalize('NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').toLowerCase()
}

function faultOf(reply: Reply, page: Page, id: string): Message | undefined {
  const words = wordsOf(reply)
  if (words.includes('sessao expirada')) return msg('sgs.session-expired')
  const named = /(?:dados basicos|metadados) da serie (\d[\d.]*)/.exec(words)?.[1]?.replaceAll('.', '')
  if (named !== undefined && Number(named) !== Number(id)) return msg('sgs.other-series', { named })
  return (page === 'basic' ? named : words.trim()) ? undefined : msg('sgs.no-series-described')
}

/** The session's id would make every copy of a page differ from the last. */
const withoutSession = (body: Buffer): Buffer =>
  Buffer.from(body.toString('latin1').replace(/;jsessionid=[\w.:!+-]*/gi, ''), 'latin1')

/** The pages of one series, asked for one at a time in a session of its own. */
export class MetadataPages {
  #session: { readonly cookies: Map<string, string>; readonly basic: Reply } | undefined
  #lastInLine: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly id: string,
    private readonly portal: Portal,
  ) {}

  read(page: Page): Promise<Buffer> {
    const turn = this.#lastInLine.then(() => this.#read(page))
    this.#lastInLine = turn.catch(() => {})
    return turn
  }

  async #open(): Promise<{ cookies: Map<string, string>; basic: Reply }> {
    const options = { cookies: new Map<string, string>(), headers: HEADERS }
    await this.portal.request(`${SITE}/index.jsp?idIdioma=P`, options)
    await this.portal.request(`${SITE}/localizarseries/localizarSeries.do?method=recuperarMetadadosPorDocn`, {
      cookies: options.cookies,
      method: 'POST',
      headers: { ...HEADERS, 'content-type': 'application/x-www-form-urlencoded' },
      body: `hdOidSerieMetadados=${this.id}`,
    })
    return { cookies: options.cookies, basic: await this.portal.request(PAGES.basic, options) }
  }

  async #read(page: Page): Promise<Buffer> {
    let fault: Message | undefined
    for (let tried = 0; tried < SESSIONS; tried++) {
      this.#session ??= await this.#open()
      let reply = this.#session.basic
      // Only the basic page is sure to name its series, so it vouches for the session.
      fault = faultOf(reply, 'basic', this.id)
      if (!fault && page === 'full') {
        reply = await this.portal.request(PAGES.full, { cookies: this.#session.cookies, headers: HEADERS })
        fault = faultOf(reply, page, this.id)
      }
      if (!fault) return withoutSession(reply.body)
      this.#session = undefined
    }
    throw errorOf('transfer-failed', 'sgs.no-metadata', { id: this.id, sessions: SESSIONS, fault: fault ?? '' })
  }
}
