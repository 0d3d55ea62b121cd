import { createRoot } from 'react-dom/client'
import { App } from './app.js'
import { LOCALE } from './language.js'
import { watchLake } from './place.js'
import './styles/base.css'
import './styles/parts.css'
import './styles/screens.css'
import './styles/explore.css'

document.documentElement.lang = LOCALE
createRoot(document.getElementById('page') as HTMLElement).render(<App />)
void watchLake()
