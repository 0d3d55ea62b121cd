// The door: all that other rooms may use of this one.
export type { MartOptions } from './mart.js'
export { publishMart } from './mart.js'
