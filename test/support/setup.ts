import { setTimeout } from 'node:timers/promises'
import { afterEach } from 'vitest'

// Tests that run the command synchronously would otherwise keep Vitest's own messages waiting until they time out.
afterEach(() => setTimeout(1))
