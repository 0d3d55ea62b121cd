import { noSum } from '../views/apart.js'
import type { Apart } from '../views/form.js'

/** Exchange, interest and inflation by their numbers, and any other series whose page gives it in per cent or as an index. */
export const RATES: Apart = {
  ...noSum(/^valor$/),
  where: "(serie IN (1, 11, 12, 189, 226, 432, 433, 13522) OR regexp_matches(unidade, '(?i)%|[íi]ndice'))",
}
