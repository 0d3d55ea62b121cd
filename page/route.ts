import { useSyncExternalStore } from 'react'

export const linkTo = (screen: string, details: Record<string, string> = {}): string =>
  `#${screen}?${new URLSearchParams(details)}`.replace(/\?$/, '')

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
