import { EditorState, type StateCommand } from '@codemirror/state'
import { expect, test } from 'vitest'
import { insertLink, toggleBullets, toggleCode, toggleHeading, toggleMark, toggleNumbers } from './markdown-commands'

/** The selection is between « and ». */
function apply(run: StateCommand, marked: string): string {
  const selection = { anchor: marked.indexOf('«'), head: marked.indexOf('»') - 1 }
  let state = EditorState.create({ doc: marked.replace(/[«»]/g, ''), selection })
  run({ state, dispatch: (transaction) => (state = transaction.state) })
  const { from, to } = state.selection.main
  return `${state.sliceDoc(0, from)}«${state.sliceDoc(from, to)}»${state.sliceDoc(to)}`
}

const [bold, italic] = [toggleMark('**'), toggleMark('*')]

test.each([
  ['a «word »b', 'a **«word»** b', bold],
  ['a **«word»** b', 'a «word» b', bold],
  ['a «**word**» b', 'a «word» b', bold],
  ['a wo«»rd', 'a **wo«»rd**', bold],
  ['a «»', 'a **«»**', bold],
  ['a **«»**', 'a «»', bold],
  ['a **word«»**', 'a **word**«»', bold],
  ['**«word»**', '***«word»***', italic],
  ['***«word»***', '**«word»**', italic],
  ['«»', '## «»', toggleHeading(2)],
  ['### Ti«»tle', '## Ti«»tle', toggleHeading(2)],
  ['## Ti«»tle', 'Ti«»tle', toggleHeading(2)],
  ['- «a\n\n- b»', '1. «a\n\n2. b»', toggleNumbers],
  ['- «a\n- b»', '«a\nb»', toggleBullets],
  ['«docs»', '[docs](«https://»)', insertLink],
  ['«https://example.com»', '[«text»](https://example.com)', insertLink],
  ['«a\nb»', '```\n«a\nb»\n```', toggleCode],
])('%j becomes %j', (before, after, run) => {
  expect(apply(run, before)).toBe(after)
})
