// Publishers on loopback. Each closes when the running test ends.

export { withIndexes } from './servers/folders.js'
export { ftpServer } from './servers/ftp.js'
export { httpServer, sendFile } from './servers/http.js'
