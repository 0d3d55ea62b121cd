export { type ErrorCode, LagoaError } from './platform/errors.js'
