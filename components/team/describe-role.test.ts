import { expect, test } from 'vitest'
import { toggleVerb } from '@/components/settings/abilities'
import { describeRole } from './describe-role'

test('a role is described by where each verb reaches, and publish alone reaches nowhere', () => {
  const abilities = ['collections.*.read', 'collections.*.publish', 'collections.news.changeStatus', 'audit.read']
  expect(describeRole(abilities, [{ path: 'news', name: 'News' }])).toBe(
    'Read in all collections. Change status and publish in News. Read the audit log.',
  )
})

test('in the grid, publish brings change status and goes with it', () => {
  const both = toggleVerb([], 'news', 'publish', true)
  expect(both).toEqual(['collections.news.changeStatus', 'collections.news.publish'])
  expect(toggleVerb(both, 'news', 'publish', false)).toEqual(['collections.news.changeStatus'])
  expect(toggleVerb(both, 'news', 'changeStatus', false)).toEqual([])
})
