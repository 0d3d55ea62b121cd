import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { extname, join } from 'node:path'
import { Readable } from 'node:stream'
import type { HttpBindings } from '@hono/node-server'
import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { stream } from 'hono/streaming'
import { getMimeType } from 'hono/utils/mime'
import { removeOwn } from '../platform/files/index.js'
import { distPath, errorOf, inVoice, msg, render, toFailure } from '../platform/index.js'
import { guard } from './guard.js'
import type { JobMessage, Place } from './protocol.js'
import { storeDrop, storeUpload } from './uploads.js'
import { chosenLanguage, languageOf, pageVoice } from './voice.js'
import type { Workers } from './workers.js'

/** A pipeline of 16 MB travels as its text, its data and the text on disk. */
const MOST_REQUEST_BYTES = 64 << 20
const PAGE_DIR = distPath('page')

const limited = bodyLimit({
  maxSize: MOST_REQUEST_BYTES,
  onError(): never {
    throw errorOf('limit-exceeded', 'web.large-request')
  },
})

export function routes(
  token: string,
  tickets: Set<string>,
  place: Place,
  workers: Workers,
): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>()
  const assets = new Map(readdirSync(PAGE_DIR).map((name) => [name, readFileSync(join(PAGE_DIR, name))]))
  const html = String(assets.get('index.html')).replace('<html', `<html data-language="${chosenLanguage() ?? ''}"`)
  assets.set('index.html', Buffer.from(html))
  const cancellers = new Map<string, AbortController>()
  app.use(guard(token, tickets))
  app.onError((error, { req, json }) => json({ failure: inVoice(toFailure(error), pageVoice(languageOf(req))) }, 400))
  app.notFound(({ req, text }) => text(`${render(msg('web.not-found'), pageVoice(languageOf(req)))}\n`, 404))
  app.get('/:token', (context) => context.redirect(`/${token}/`))

  app.on('GET', ['/:token/', '/:token/:asset'], (context) => {
    const name = context.req.param('asset') ?? 'index.html'
    const content = assets.get(name)
    return content
      ? context.body(content, 200, { 'content-type': getMimeType(name) ?? 'text/plain' })
      : context.notFound()
  })

  app.post('/:token/jobs/:name', limited, async (context) => {
    const [args, id = '', controller] = [await context.req.json(), context.req.query('id'), new AbortController()]
    context.env.outgoing.once('close', () => controller.abort())
    context.header('content-type', 'application/x-ndjson')
    return stream(context, async (lines) => {
      const write = (message: JobMessage): Promise<unknown> => lines.writeln(JSON.stringify(message))
      cancellers.set(id, controller)
      const request = {
        name: context.req.param('name'),
        args,
        language: languageOf(context.req),
        isDemo: context.req.query('demo') !== undefined,
      }
      const last = await workers.run(request, controller.signal, write)
      cancellers.delete(id)
      await write(last)
    })
  })

  // A client that only hung up would not learn whether its job had already taken effect.
  app.post('/:token/cancel/:id', (context) => {
    cancellers.get(context.req.param('id'))?.abort()
    return context.body(null, 204)
  })

  app.put('/:token/uploads', async (context) => {
    const { batch = '', name = '' } = context.req.query()
    return context.json({ result: await storeUpload(place.workDir, batch, name, context.env.incoming) })
  })

  app.put('/:token/drops', async (context) => {
    const { batch = '', name = '' } = context.req.query()
    return context.json({ result: await storeDrop(place, batch, name, context.env.incoming) })
  })
  app.get('/:token/exports/:file{[\\da-f-]+\\.[a-z]+}', (context) => {
    const path = join(place.exportDir, context.req.param('file'))
    if (!existsSync(path)) return context.notFound()
    const content = createReadStream(path).once('close', () => removeOwn(path))
    return context.body(Readable.toWeb(content) as ReadableStream, 200, {
      'content-type': 'application/octet-stream',
      'content-length': String(statSync(path).size),
      'content-disposition': `attachment; filename="${/^[\w-]{1,120}$/.exec(context.req.query('name') ?? '')?.[0] ?? 'lagoa'}${extname(path)}"`,
    })
  })
  return app
}
