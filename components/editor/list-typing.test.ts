import { insertNewline } from '@codemirror/commands'
import { markdownLanguage } from '@codemirror/lang-markdown'
import { EditorState, type Transaction } from '@codemirror/state'
import { expect, test } from 'vitest'
import { continueList, replaceSuppliedMarker } from './list-typing'

function type(keys: string): string {
  let state = EditorState.create({ extensions: [markdownLanguage, replaceSuppliedMarker] })
  const dispatch = (transaction: Transaction) => (state = transaction.state)
  for (const key of keys) {
    if (key !== '\n') dispatch(state.update(state.replaceSelection(key), { userEvent: 'input.type' }))
    else if (!continueList({ state, dispatch })) insertNewline({ state, dispatch })
  }
  return state.doc.toString()
}

test.each([
  'Bring:\n\n- bread\n- salt\n\nAnd more.\n\n* one\n* two',
  '1. first\n2. second\n\nDone.',
  '- outer\n  - inner\n- outer again',
  '> said\n> and said\n\nAfter.',
  '> - quoted item',
])('%j comes out as it was typed', (text) => {
  expect(type(text)).toBe(text)
})

test('Enter supplies the next marker for someone who does not type it', () => {
  expect(type('1. first\nsecond\n\nDone.')).toBe('1. first\n2. second\n\nDone.')
})
