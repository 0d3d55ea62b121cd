import { useSyncExternalStore } from 'react'

type Details = Readonly<Record<string, string | readonly string[] | undefined>>

export function linkTo(screen: string, details: Details = {}): string {
  const pairs = Object.entries(details).flatMap(([key, values]) => [values ?? []].flat().map((value) => [key, value]))
  return `#${screen}?${new URLSearchParams(pairs)}`.replace(/\?$/, '')
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange)
  return () => removeEventListener('hashchange', onChange)
}

export function useRoute(): { screen: string; details: URLSearchParams } {
  const [screen = '', query] = useSyncExternalStore(subscribe, () => location.hash)
    .slice(1)
    .split('?')
  return { screen, details: new URLSearchParams(query) }
}
