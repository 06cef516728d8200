import { lengthOf, type Content } from '@/lib/content/documents/content'
import { runTaskIfLong } from '@/lib/platform/threads/pool'
import { changesTask, mergeTask } from './diff-tasks'
import type { TextChange } from './list-changes'
import type { mergeContent, Merged } from './merge-content'

/** `listChanges` for a request, which long texts do not hold up. */
export function listChangesInPool(workspaceId: string, from: Content, to: Content): Promise<TextChange[]> {
  return runTaskIfLong(changesTask, workspaceId, [from, to], charactersIn(from, to))
}

/** `mergeContent` for a request, which long texts do not hold up. */
export function mergeInPool(workspaceId: string, ...given: Parameters<typeof mergeContent>): Promise<Merged> {
  return runTaskIfLong(mergeTask, workspaceId, given, charactersIn(...Object.values(given[0])))
}

/** The length of the longest version. */
function charactersIn(...versions: (Content | null)[]): number {
  return Math.max(...versions.map((version) => (version ? lengthOf(version) : 0)))
}
