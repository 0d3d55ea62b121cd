import { type ReactNode, useEffect, useRef, useState } from 'react'
import { IS_DEMO } from './api.js'
import { Builder } from './builder/builder.js'
import { Catalogue } from './catalogue/catalogue.js'
import { DemoBanner } from './catalogue/welcome.js'
import { Explore } from './explore/explore.js'
import { Health } from './health/health.js'
import { Lake } from './lake/lake.js'
import { say } from './language.js'
import { PlaceContext, useLakeJob } from './place.js'
import { Query } from './query/query.js'
import { linkTo, useRoute } from './route.js'

const SCREENS = {
  catalogue: say('Catalogue', 'Catálogo'),
  explore: say('Explore', 'Explorar'),
  lake: say('Lake', 'Lake'),
  query: say('Query', 'Consulta'),
  builder: say('Builder', 'Construtor'),
  health: say('Health', 'Saúde'),
}
type Screen = keyof typeof SCREENS

function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(localStorage.getItem('theme'))
  useEffect(() => {
    document.documentElement.style.colorScheme = theme ?? ''
    if (theme) localStorage.setItem('theme', theme)
  }, [theme])
  const isDark = (): boolean => (theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches)
  const label = say('Light or dark', 'Claro ou escuro')
  return (
    <button
      type="button"
      className="quiet"
      aria-label={label}
      title={label}
      onClick={() => setTheme(isDark() ? 'light' : 'dark')}
    >
      <span className="half-moon" />
    </button>
  )
}

export function App(): ReactNode {
  const route = useRoute()
  const { result: place } = useLakeJob('place', {})
  const isEmpty = place?.isEmpty
  const screen = Object.hasOwn(SCREENS, route.screen) ? (route.screen as Screen) : undefined
  useEffect(() => {
    if (!screen && isEmpty !== undefined) location.replace(linkTo(isEmpty ? 'catalogue' : 'lake'))
  }, [screen, isEmpty])
  /** Where each screen was left. */
  const left = useRef(new Map<Screen | undefined, URLSearchParams>()).current.set(screen, route.details)
  const main = useRef<HTMLElement>(null)
  useEffect(() => {
    document.title = screen ? `${SCREENS[screen]} · Lagoa` : 'Lagoa'
  }, [screen])
  return (
    <PlaceContext value={place}>
      <header className="top">
        <button type="button" className="skip" onClick={() => main.current?.focus()}>
          {say('Skip to the content', 'Ir para o conteúdo')}
        </button>
        <span className="brand">
          <img src="icon.svg" alt="" width="26" height="26" /> <span>Lagoa</span>
        </span>
        <nav>
          {Object.entries(SCREENS).map(([name, label]) => (
            <a
              key={name}
              href={name === 'explore' && screen !== name ? `#explore?${left.get(name) ?? ''}` : linkTo(name)}
              aria-current={name === screen ? 'page' : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        <span className="place" title={place?.lakeDir}>
          {place?.lakeDir}
        </span>
        <ThemeButton />
      </header>
      <main ref={main} tabIndex={-1}>
        {IS_DEMO && <DemoBanner />}
        {screen === 'explore' && <Explore details={route.details} />}
        {screen === 'lake' && <Lake details={route.details} />}
        {screen === 'health' && <Health hasInput={Boolean(place?.inputDir ?? place?.rawDir)} />}
        {/* These hold the user's work and running jobs, so they outlast a visit to another screen. */}
        <div hidden={screen !== 'catalogue'}>
          {left.has('catalogue') && (
            <Catalogue details={left.get('catalogue') as URLSearchParams} isEmpty={isEmpty ?? false} />
          )}
        </div>
        <div hidden={screen !== 'builder'}>{left.has('builder') && <Builder workDir={place?.workDir ?? ''} />}</div>
        <div hidden={screen !== 'query'}>
          {left.has('query') && (
            <Query isShown={screen === 'query'} askedView={screen === 'query' ? route.details.get('view') : null} />
          )}
        </div>
      </main>
    </PlaceContext>
  )
}
