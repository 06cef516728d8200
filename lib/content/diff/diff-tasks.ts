import { task } from '@/lib/platform/threads/task'
import { listChanges } from './list-changes'
import { mergeContent } from './merge-content'

export const changesTask = task({
  name: 'listChanges',
  lane: 'compare',
  run: (versions: Parameters<typeof listChanges>) => listChanges(...versions),
})

export const mergeTask = task({
  name: 'mergeContent',
  lane: 'save',
  run: (given: Parameters<typeof mergeContent>) => mergeContent(...given),
})
