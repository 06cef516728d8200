import { setTimeout as sleep } from 'node:timers/promises'
import { editorOf, type Editor } from './editor'
import type { Desk, Newsroom } from './newsroom'
import { randomStream, type Random } from './random'

interface Scene {
  editor: Editor
  desk: Desk
  random: Random
}

type Twist = (scene: Scene) => Promise<unknown>

/** On a whole second, so that editors often share a slot. */
const soon = (random: Random): number => Math.ceil(Date.now() / 1000 + random.between(2, 5)) * 1000

export const sleepUntil = (time: number): Promise<void> => sleep(Math.max(0, time - Date.now()))

/** Half of all changes of mind come in the last moments, when the cohort is being written. */
function hesitate({ desk, random }: Scene): Promise<void> {
  return sleepUntil(desk.slot - random.pick([random.between(-20, 400), random.between(800, 2000)]))
}

const letItGo: Twist = () => Promise.resolve()
const cancel: Twist = (scene) => hesitate(scene).then(scene.editor.cancel)
const reschedule: Twist = (scene) => hesitate(scene).then(() => scene.editor.reschedule(soon(scene.random)))
const publishNow: Twist = (scene) => hesitate(scene).then(scene.editor.publish)

async function edit(scene: Scene): Promise<number> {
  const index = scene.random.between(0, scene.desk.pages.length - 1)
  await hesitate(scene)
  await scene.editor.save(index)
  return index
}

const editAndConfirm: Twist = (scene) => edit(scene).then(scene.editor.confirm)

async function letReadersSee({ editor, desk }: Scene): Promise<void> {
  await sleepUntil(desk.slot)
  await editor.settle()
}

const unpublish: Twist = (scene) => letReadersSee(scene).then(scene.editor.unpublish)
const takeDown: Twist = (scene) => letReadersSee(scene).then(() => scene.editor.takeDown(soon(scene.random)))

const LAUNCH_TWISTS = [letItGo, letItGo, cancel, reschedule, edit, editAndConfirm]
const PAGE_TWISTS = [...LAUNCH_TWISTS, publishNow, unpublish, takeDown]

/** Again and again: new drafts of every page, a slot for them, and one twist. So no version may go live twice. */
export async function keepEditing(room: Newsroom, desk: Desk, seed: number, over: AbortSignal): Promise<void> {
  const random = randomStream(seed, desk.collection)
  const editor = editorOf(room, desk, randomStream(seed, `${desk.collection} routes`), over)
  const scene = { editor, desk, random }
  for (;;) {
    for (const twist of random.shuffled(desk.pages.length > 1 ? LAUNCH_TWISTS : PAGE_TWISTS)) {
      for (const index of desk.pages.keys()) await editor.save(index)
      if (over.aborted) return
      if (await editor.schedule(soon(random))) await twist(scene)
      await letReadersSee(scene)
    }
  }
}
