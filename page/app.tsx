import { type ReactNode, useEffect, useRef, useState } from 'react'
import { Builder } from './builder/builder.js'
import { Health } from './health/health.js'
import { Lake } from './lake/lake.js'
import { say } from './language.js'
import { Query } from './query/query.js'
import { linkTo, useRoute } from './route.js'
import { useJob } from './use-job.js'

const SCREENS = {
  lake: say('Lake', 'Lake'),
  builder: say('Builder', 'Construtor'),
  query: say('Query', 'Consulta'),
  health: say('Health', 'Saúde'),
}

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
  const screen = (Object.hasOwn(SCREENS, route.screen) ? route.screen : 'lake') as keyof typeof SCREENS
  const { result: place } = useJob('place', {})
  const main = useRef<HTMLElement>(null)
  const visited = useRef(new Set<string>()).current.add(screen)
  useEffect(() => {
    document.title = `${SCREENS[screen]} · Lagoa`
  }, [screen])
  return (
    <>
      <header className="top">
        <button type="button" className="skip" onClick={() => main.current?.focus()}>
          {say('Skip to the content', 'Ir para o conteúdo')}
        </button>
        <span className="brand">
          <img src="icon.svg" alt="" width="26" height="26" /> <span>Lagoa</span>
        </span>
        <nav>
          {Object.entries(SCREENS).map(([name, label]) => (
            <a key={name} href={linkTo(name)} aria-current={name === screen ? 'page' : undefined}>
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
        {screen === 'lake' && <Lake table={route.details.get('table')} tab={route.details.get('tab')} />}
        {screen === 'health' && <Health hasInput={Boolean(place?.inputDir)} />}
        {/* These two hold the user's work and running jobs, so they outlast a visit to another screen. */}
        <div hidden={screen !== 'builder'}>{visited.has('builder') && <Builder workDir={place?.workDir ?? ''} />}</div>
        <div hidden={screen !== 'query'}>
          {visited.has('query') && <Query isShown={screen === 'query'} askedView={route.details.get('view')} />}
        </div>
      </main>
    </>
  )
}
