import { type ReactNode, useEffect, useState } from 'react'
import type { Offer } from '../../src/answers/catalogue/offers.js'
import { counted, say } from '../language.js'
import { TextField } from '../parts/controls.js'
import { Badge, Empty, Loaded } from '../parts/notices.js'
import { type Tile, Tiles } from '../parts/tiles.js'
import { useLakeJob } from '../place.js'
import { linkTo } from '../route.js'
import { Downloading, useDownload } from './downloading.js'
import { FolderImport } from './folder-import.js'
import { OfferPage } from './offer.js'
import { DemoButton } from './welcome.js'

const TOPICS = say(
  'deaths,births,admissions,dengue,population,companies,jobs,exports,elections,fuel prices,schools',
  'óbitos,nascimentos,internações,dengue,população,empresas,emprego,exportações,eleições,combustíveis,escolas',
).split(',')

const tileOf = ({ name, title, coverage, source, tables }: Offer, withSource: boolean): Tile => ({
  href: linkTo('catalogue', { dataset: name }),
  title: title.message,
  text: [withSource && source.message, coverage.message].filter(Boolean).join(' · '),
  badge: tables.length > 0 && <Badge tone="good">{say('in the lake', 'no lake')}</Badge>,
})

function Offers({ words, isEmpty }: { words: string; isEmpty: boolean }): ReactNode {
  const job = useLakeJob('offers', { words }, 200)
  const [searched, setSearched] = useState(words)
  useEffect(() => void (job.isBusy || setSearched(words)), [job.isBusy, words])
  const label = say('Search all sources', 'Buscar em todas as fontes')
  return (
    <>
      <h1>{say('Catalogue', 'Catálogo')}</h1>
      {isEmpty && (
        <div className="notice bar welcome">
          <span>
            {say(
              'Your lake is empty. Find a subject below, and download it.',
              'Seu lake está vazio. Busque um assunto abaixo e baixe os dados.',
            )}
          </span>
          <DemoButton />
        </div>
      )}
      <TextField
        isBare
        type="search"
        className="search"
        {...{ label, placeholder: label, value: words }}
        onChange={(text) => location.replace(linkTo('catalogue', { words: text }))}
      />
      <p className="topics">
        {TOPICS.map((topic) => (
          <a key={topic} href={linkTo('catalogue', { words: topic })}>
            {topic}
          </a>
        ))}
      </p>
      <Loaded job={job}>
        {(offers) =>
          offers.length === 0 ? (
            <Empty title={say('Nothing has all of these words.', 'Nada tem todas essas palavras.')}>
              <p>
                {say(
                  'Try fewer, or the number of a SIDRA table or an SGS series.',
                  'Tente menos palavras, ou o número de uma tabela do SIDRA ou de uma série do SGS.',
                )}
              </p>
            </Empty>
          ) : searched.trim() ? (
            <Tiles
              title={counted(offers.length, 'dataset(s)', 'conjunto(s)')}
              tiles={offers.map((offer) => tileOf(offer, true))}
            />
          ) : (
            Array.from(
              Map.groupBy(offers, ({ source }) => source.message),
              ([source, own]) => (
                <details key={source} className="source">
                  <summary>
                    {source} <small>{counted(own.length, 'dataset(s)', 'conjunto(s)')}</small>
                  </summary>
                  <Tiles tiles={own.map((offer) => tileOf(offer, false))} />
                </details>
              ),
            )
          )
        }
      </Loaded>
    </>
  )
}

export function Catalogue({ details, isEmpty }: { details: URLSearchParams; isEmpty: boolean }): ReactNode {
  const download = useDownload()
  const name = details.get('dataset')
  const elsewhere = download.choice && download.choice.name !== name && <Downloading {...download} />
  return (
    <>
      {elsewhere}
      {name ? (
        <OfferPage key={name} {...{ name, details, download }} />
      ) : (
        <Offers words={details.get('words') ?? ''} isEmpty={isEmpty} />
      )}
      <div hidden={Boolean(name)}>
        <FolderImport />
      </div>
    </>
  )
}
