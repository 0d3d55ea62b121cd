// The door: all that other rooms may use of this one.

export { writeDemoArchive } from './archive.js'
export { fillDemo } from './fill.js'
export { claimDemoFolder, DEMO_FOLDER, demoFolders } from './folder.js'
