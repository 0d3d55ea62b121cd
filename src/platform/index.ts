// The door: all that other rooms may use of this one.

export { parseBytes } from './bytes.js'
export { groupBy, remembered, sumOf } from './collections.js'
export {
  DAMAGED_FILE_HINT,
  describeError,
  type ErrorCode,
  type Failure,
  fromFailure,
  type Hinted,
  hinted,
  LagoaError,
  messageOf,
  reworded,
  systemCode,
  toFailure,
} from './errors.js'
export { flush } from './flush.js'
export { compareText, exactSpelling, isFolder, isWithin, readFolder, subfolders } from './folders.js'
export { confined, foldersAround, isInside, realPath } from './inside.js'
export { expandHome, localPath, pathFromEnvironment } from './local-path.js'
export { withFileLock } from './lock.js'
export {
  about,
  allOf,
  anyOf,
  bare,
  type Entry,
  type Language,
  type Message,
  type MessageId,
  mentions,
  msg,
  ownText,
  type Param,
  type ParamsFor,
  rewritten,
  sentences,
  someOf,
  verbatim,
  type Warned,
  warned,
} from './messages/message.js'
export { formatNumber } from './messages/numbers.js'
export { format, inVoice, render, type Voice } from './messages/render.js'
export { loadPackage } from './optional.js'
export { insideTable, type OutputRules, writeOutputFile } from './output-file.js'
export {
  checkReplaceable,
  type IsOwn,
  isStaged,
  isUnder,
  moveOwn,
  removeIfEmpty,
  removeOwn,
  removeOwnIn,
} from './own-files.js'
export { distPath, distUrl, requirePackage, VERSION } from './package.js'
export { printable } from './printable.js'
export { endOwnTree, endTree, ProcessTrees } from './process-tree.js'
export {
  deadOwnersIn,
  discardStaged,
  isHeldOpen,
  linkOrCopy,
  makeDurableFolder,
  makeFolder,
  ownerOf,
  placeFile,
  publishFile,
  removeStagedBy,
  stagingName,
  sweepDeadOwners,
  syncDirectories,
  syncFile,
  whenReleased,
  writeDurably,
  writeFileAtomic,
} from './publish.js'
export {
  checkStop,
  currentRun,
  inRun,
  interrupted,
  onStop,
  type RunOptions,
  type Stoppable,
  scratchFolder,
  setProcessRun,
  unstoppable,
} from './run.js'
export { haveSameBytes } from './same-bytes.js'
export { withScratch } from './scratch.js'
export { isRecord, type Mistake, mistakeAt, type Path, spellPath } from './shape.js'
export { shellWord } from './shell.js'
export { inhibitSleep } from './sleep.js'
export { inParallel, Slots } from './slots.js'
export { nearNames, suggest } from './suggest.js'
export { decodeSmallText } from './text.js'
export { userDataFolder } from './user-folders.js'
export {
  ANY_TEXT,
  anyMapping,
  BOOLEAN,
  checkValue,
  choice,
  described,
  expecting,
  listOf,
  mapping,
  matching,
  mismatch,
  mistakesOf,
  nearest,
  numeric,
  oneOf,
  type Schema,
  saying,
  sense,
  TEXT,
  taggedBy,
} from './validation.js'
