import { setTimeout as sleep } from 'node:timers/promises'
import { editorOf, type Editor } from './editor'
import { randomStream, type Random } from './random'
import type { SoakCollection, SoakSetup } from './set-up'

interface Scene {
  editor: Editor
  target: SoakCollection
  random: Random
}

type FollowUp = (scene: Scene) => Promise<unknown>

/** A slot a few seconds ahead. It is on a whole second, so that editors often share one. */
export const soon = (random: Random): number => Math.ceil(Date.now() / 1000 + random.between(2, 5)) * 1000

export const sleepUntil = (time: number): Promise<void> => sleep(Math.max(0, time - Date.now()))

/** Waits until shortly before the slot. Half of the waits end in the last moments, while the cohort is being written. */
function waitUntilNearSlot({ target, random }: Scene): Promise<void> {
  return sleepUntil(target.slot - random.pick([random.between(-20, 400), random.between(800, 2000)]))
}

const doNothing: FollowUp = () => Promise.resolve()
const cancel: FollowUp = (scene) => waitUntilNearSlot(scene).then(scene.editor.cancel)
const reschedule: FollowUp = (scene) => waitUntilNearSlot(scene).then(() => scene.editor.reschedule(soon(scene.random)))
const publishNow: FollowUp = (scene) => waitUntilNearSlot(scene).then(scene.editor.publish)

async function edit(scene: Scene): Promise<number> {
  const index = scene.random.between(0, scene.target.pages.length - 1)
  await waitUntilNearSlot(scene)
  await scene.editor.save(index)
  return index
}

const editAndConfirm: FollowUp = (scene) => edit(scene).then(scene.editor.confirm)

async function waitUntilPublished({ editor, target }: Scene): Promise<void> {
  await sleepUntil(target.slot)
  await editor.settle()
}

const unpublish: FollowUp = (scene) => waitUntilPublished(scene).then(scene.editor.unpublish)
const scheduleTakedown: FollowUp = (scene) =>
  waitUntilPublished(scene).then(() => scene.editor.scheduleTakedown(soon(scene.random)))

const BULK_FOLLOW_UPS = [doNothing, doNothing, cancel, reschedule, edit, editAndConfirm]
const PAGE_FOLLOW_UPS = [...BULK_FOLLOW_UPS, publishNow, unpublish, scheduleTakedown]

/** Keeps saving new drafts of every page, scheduling them and making one follow-up. No version should go live twice. */
export async function keepEditing(
  setup: SoakSetup,
  target: SoakCollection,
  seed: number,
  timeUp: AbortSignal,
): Promise<void> {
  const random = randomStream(seed, target.collection)
  const editor = editorOf(setup, target, randomStream(seed, `${target.collection} routes`), timeUp)
  const scene = { editor, target, random }
  for (;;) {
    for (const followUp of random.shuffled(target.pages.length > 1 ? BULK_FOLLOW_UPS : PAGE_FOLLOW_UPS)) {
      for (const index of target.pages.keys()) await editor.save(index)
      if (timeUp.aborted) return
      if (await editor.schedule(soon(random))) await followUp(scene)
      await waitUntilPublished(scene)
    }
  }
}
