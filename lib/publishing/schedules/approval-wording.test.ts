import { expect, test } from 'vitest'
import { whatWaits } from './approval-wording'

test('what a token asked for waits for someone other than its owner', () => {
  const approval = {
    textRequestedBy: { type: 'token', name: 'Nightly' },
    textAcceptedBy: null,
    timeRequestedBy: { type: 'user', name: 'Editor' },
    oneRequester: false,
  }
  expect(whatWaits({ removes: false, approval })).toBe(
    'Someone other than the owner of “Nightly” must accept the text, and someone other than Editor the time.',
  )
})
