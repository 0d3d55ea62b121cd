// The door: all that other rooms may use of this one.

export type { MirrorOptions, MirrorReport } from './mirror.js'
