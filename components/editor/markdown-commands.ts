import { EditorSelection, type EditorState, type Line, type StateCommand } from '@codemirror/state'

/** Puts a mark on both sides of the selection, or of the word at the caret, or takes it off again. */
export function toggleMark(mark: string): StateCommand {
  const size = mark.length
  return ({ state, dispatch }) => {
    const change = state.changeByRange((range) => {
      const span = (range.empty && state.wordAt(range.head)) || range
      // Markdown ignores a mark with a space on its inside, and a double click often selects one.
      const text = state.sliceDoc(span.from, span.to)
      const from = span.from + text.length - text.trimStart().length
      const to = from + text.trim().length

      // Pressed again after typing a word, the shortcut ends the mark, as it does in a word processor.
      if (
        range.empty &&
        /[^\s*`]/.test(state.sliceDoc(range.head - 1, range.head)) &&
        state.sliceDoc(range.head, range.head + size) === mark
      ) {
        return { range: EditorSelection.cursor(range.head + size) }
      }

      const inside = to - from >= 2 * size && isMarked(state, from + size, to - size, mark)
      const [start, end] = inside ? [from + size, to - size] : [from, to]
      const changes = state.changes(
        isMarked(state, start, end, mark)
          ? [
              { from: start - size, to: start },
              { from: end, to: end + size },
            ]
          : [
              { from, insert: mark },
              { from: to, insert: mark },
            ],
      )
      if (from === to && changes.newLength > changes.length)
        return { changes, range: EditorSelection.cursor(from + size) }
      const [anchor, head] = [changes.mapPos(start, 1), changes.mapPos(end, -1)]
      const caret = Math.min(Math.max(changes.mapPos(range.head), anchor), head)
      return { changes, range: range.empty ? EditorSelection.cursor(caret) : EditorSelection.range(anchor, head) }
    })
    dispatch(state.update(change, { userEvent: 'input', scrollIntoView: true }))
    return true
  }
}

function isMarked(state: EditorState, from: number, to: number, mark: string): boolean {
  const run = (text: string[]): number => [...text, ''].findIndex((letter) => letter !== mark[0])
  const length = Math.min(
    run([...state.sliceDoc(Math.max(0, from - 3), from)].reverse()),
    run([...state.sliceDoc(to, to + 3)]),
  )
  // Two asterisks are bold and not italic; one or three are italic.
  return mark === '*' ? length % 2 === 1 : length >= mark.length
}

const HEADING = /^#{1,6} /
const LIST = /^(?:[-*+]|\d+[.)]) /

export const toggleHeading = (level: number): StateCommand => togglePrefix(() => `${'#'.repeat(level)} `, HEADING)
export const toggleQuote = togglePrefix(() => '> ', /^> ?/)
export const toggleBullets = togglePrefix(() => '- ', LIST)
export const toggleNumbers = togglePrefix((index) => `${index + 1}. `, LIST)

/** Starts each selected line with a prefix in place of any other of its `family`, or takes it off if all have it. */
function togglePrefix(prefixOf: (index: number) => string, family: RegExp): StateCommand {
  const shape = (prefix: string): string => prefix.replace(/\d+/, '1').trim()
  return ({ state, dispatch }) => {
    const lines = selectedLines(state)
    const present = lines.map(({ text }) => family.exec(text)?.[0] ?? '')
    const remove = present.every((prefix) => shape(prefix) === shape(prefixOf(0)))
    const changes = state.changes(
      lines.map(({ from }, index) => ({
        from,
        to: from + (present[index]?.length ?? 0),
        insert: remove ? '' : prefixOf(index),
      })),
    )
    dispatch(state.update({ changes, selection: state.selection.map(changes, 1), userEvent: 'input' }))
    return true
  }
}

function selectedLines({ doc, selection: { main } }: EditorState): Line[] {
  const [first, last] = [doc.lineAt(main.from).number, doc.lineAt(main.empty ? main.to : main.to - 1).number]
  const lines = Array.from({ length: last - first + 1 }, (_, index) => doc.line(first + index))
  return lines.length > 1 ? lines.filter(({ text }) => text.trim()) : lines
}

/** Inserts a link, and selects whichever of its text and its address is still to be typed. */
export const insertLink: StateCommand = ({ state, dispatch }) => {
  const { from, to } = state.selection.main
  const selected = state.sliceDoc(from, to)
  const isAddress = /^https?:\/\/\S+$/.test(selected)
  const [text, address] = isAddress ? ['text', selected] : [selected || 'text', 'https://']
  const [start, length] = selected && !isAddress ? [from + text.length + 3, address.length] : [from + 1, text.length]
  const selection = EditorSelection.range(start, start + length)
  dispatch(state.update({ changes: { from, to, insert: `[${text}](${address})` }, selection, userEvent: 'input' }))
  return true
}

/** Code within a line, or a fenced block for a selection of several. */
export const toggleCode: StateCommand = (target) => {
  const { doc, selection } = target.state
  const [first, last] = [doc.lineAt(selection.main.from), doc.lineAt(selection.main.to)]
  if (first.number === last.number) return toggleMark('`')(target)
  const changes = [
    { from: first.from, insert: '```\n' },
    { from: last.to, insert: '\n```' },
  ]
  target.dispatch(target.state.update({ changes, userEvent: 'input' }))
  return true
}
