// In Node 20, each object that `{ ...a, b }` makes has a hidden class of its own. Making it takes 14 times as long, and
// all code that reads it stays slow. A literal that starts in any other way has no such cost.
import { Visitor } from 'rolldown/utils'

export const steadySpreads = {
  name: 'steady-spreads',
  transform: {
    filter: { id: /^(?!.*node_modules)/, code: /\{\s*\.\.\./ },
    handler(code) {
      const starts = [0]
      const ObjectExpression = ({ properties: [first] }) => first?.type === 'SpreadElement' && starts.push(first.start)
      new Visitor({ ObjectExpression }).visit(this.parse(code))
      return starts.map((start, at) => code.slice(start, starts[at + 1])).join('__proto__: Object.prototype, ')
    },
  },
}
