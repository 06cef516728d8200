import { insertNewlineContinueMarkupCommand } from '@codemirror/lang-markdown'
import { EditorState, type StateCommand } from '@codemirror/state'

const MARKER = String.raw`(?:[-*+>]|\d+[.)])`
const EMPTY_ITEM = new RegExp(`^${MARKER} $`)
const SECOND_MARKER = new RegExp(String.raw`^\s*${MARKER} (\s*${MARKER})$`)

const continueMarkup = insertNewlineContinueMarkupCommand({ nonTightLists: false })

/** Enter continues a list or a quote. On an empty item it ends it, with the blank line that Markdown needs for that. */
export const continueList: StateCommand = (target) => {
  const { doc, selection } = target.state
  const { from, to, text, number } = doc.lineAt(selection.main.head)
  if (!EMPTY_ITEM.test(text) || selection.main.from !== to) return continueMarkup(target)
  const insert = number > 1 && doc.line(number - 1).text.trim() ? '\n' : ''
  target.dispatch(
    target.state.update({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      userEvent: 'input',
    }),
  )
  return true
}

/** People who know Markdown type each item's marker. Theirs replaces the one that Enter supplied, or each would nest. */
export const replaceSuppliedMarker = EditorState.transactionFilter.of((transaction) => {
  const { doc, selection } = transaction.startState
  const { from, to, text } = doc.lineAt(selection.main.head)
  if (!transaction.isUserEvent('input.type') || selection.main.from !== to) return transaction
  const typed = transaction.newDoc.lineAt(from).text === `${text} ` && SECOND_MARKER.exec(text)?.[1]
  // `> - ` is a list in a quote, and `- > ` a quote in a list.
  if (!typed || text.trimStart().startsWith('>') !== typed.endsWith('>')) return transaction
  const insert = `${typed} `
  return { changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: 'input.type' }
})
