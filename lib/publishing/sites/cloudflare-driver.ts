import type { CloudflareBuild } from '@/lib/platform/config/site-config'
import { messageOf } from '@/lib/platform/refusal'
import { sleepOrAbort, UnknownOutcome } from './cloudflare-api'
import { cloudflareWorker, type CloudflareWorker, type Trigger, type WorkerBuild } from './cloudflare-worker'
import { BuiltSiteError, type BuildRequest, type Driver } from './driver'

const UPLOADS = /\bversions\s+upload\b/
const DEPLOYS = /\b(wrangler(@\S+)?|versions)\s+deploy\b/

const FIRST_POLL_MS = 100
/** At this pace a build makes 60 requests in five minutes, of the 1,200 that Cloudflare allows. */
const SLOWEST_POLL_MS = 5000
/** Cloudflare does not promise that its lists show a new build or version at once. */
const SECOND_LOOKS_MS = [250, 750, 2000]
const STARTS = 3
const LOG_AFTER_ABORT_MS = 2000

/** Builds with Workers Builds. The artifact is the id of the version that the build uploaded. */
export function cloudflareDriver(options: CloudflareBuild): Driver {
  const worker = cloudflareWorker(options)
  return {
    async requirePrivate(signal) {
      chooseTrigger(await worker.triggers(await worker.tag(signal), signal))
      if (!options.versionUrlsBehindAccess) await requireNoVersionUrls(worker, signal)
    },
    build: (request) => buildVersion(worker, request),
    activate: worker.deploy,
  }
}

/** Refuses while Version URLs are on, or Cloudflare does not say, since a slot that is late is a smaller harm than one that is read early. */
async function requireNoVersionUrls(worker: CloudflareWorker, signal: AbortSignal): Promise<void> {
  if (!(await worker.hasVersionUrls(signal))) return
  throw new BuiltSiteError(
    "The Worker's Version URLs are on, so anyone could read this slot before its time. Turn them off in Cloudflare, " +
      'or put them behind Cloudflare Access and set versionUrlsBehindAccess.',
  )
}

async function buildVersion(worker: CloudflareWorker, request: BuildRequest): Promise<string> {
  const { commit, signal } = request
  const tag = await worker.tag(signal)
  const trigger = chooseTrigger(await worker.triggers(tag, signal))
  const list = async (): Promise<WorkerBuild[]> => (await worker.buildsOf(tag, commit, signal)).filter(uploads)

  let earlier = await list()
  if (earlier.length === 0 && coversSideBranches(trigger)) {
    const pushed = await lookAgain(async () => (await list())[0], signal)
    earlier = pushed ? [pushed] : []
  }

  // A success whose version is missing counts as a failure, or no retry could ever get past it.
  for (const { build_uuid: id } of earlier.filter(succeeded)) {
    const version = await findVersion(worker, id, signal)
    if (!version) continue
    await copyLog(worker, id, request)
    return version
  }

  const known = new Set(earlier.map((build) => build.build_uuid))
  const findNew = async (): Promise<WorkerBuild | undefined> =>
    (await list()).find((build) => !known.has(build.build_uuid))
  const build =
    earlier.find((build) => !ended(build)) ??
    (await startOnce(() => worker.start(trigger, request, signal), findNew, signal))
  return finish(worker, build, request)
}

/** A Worker has a production trigger, and at most one more for all other branches. */
function chooseTrigger(triggers: Trigger[]): Trigger {
  const trigger = triggers.find(coversSideBranches) ?? triggers[0]
  if (!trigger) throw new BuiltSiteError('The Worker has no build trigger. Connect it to the repository in Cloudflare.')
  if (triggers.some(({ deploy_command: command }) => DEPLOYS.test(command))) {
    throw new BuiltSiteError(
      'A build trigger of the Worker deploys by itself, which could serve a page early or bring an old one back. ' +
        'Set its deploy command to "npx wrangler versions upload".',
    )
  }
  if (!UPLOADS.test(trigger.deploy_command)) {
    throw new BuiltSiteError(
      'The build trigger for side branches uploads no version. Set its deploy command to "npx wrangler versions upload".',
    )
  }
  return trigger
}

function coversSideBranches(trigger: Trigger): boolean {
  return trigger.branch_includes.some((pattern) => pattern.includes('*'))
}

/** A push can also start a Preview's build of the same commit, and that leaves no version. */
function uploads(build: WorkerBuild): boolean {
  const command = build.build_trigger_metadata?.deploy_command
  return !command || UPLOADS.test(command)
}

function ended(build: WorkerBuild): boolean {
  return build.status === 'stopped'
}

function succeeded(build: WorkerBuild): boolean {
  return ended(build) && build.build_outcome === 'success'
}

/** The API takes no idempotency key, so a request with no clear answer is looked for before it is repeated. */
async function startOnce(
  start: () => Promise<WorkerBuild>,
  findStarted: () => Promise<WorkerBuild | undefined>,
  signal: AbortSignal,
): Promise<WorkerBuild> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start()
    } catch (error) {
      if (!(error instanceof UnknownOutcome)) throw error
      const started = await lookAgain(findStarted, signal)
      if (started) return started
      if (attempt === STARTS) throw error
    }
  }
}

async function finish(worker: CloudflareWorker, started: WorkerBuild, request: BuildRequest): Promise<string> {
  const { signal } = request
  const id = started.build_uuid
  let build = started
  try {
    for (let wait = FIRST_POLL_MS; !ended(build); wait = Math.min(wait * 2, SLOWEST_POLL_MS)) {
      await sleepOrAbort(wait, signal)
      build = await worker.build(id, signal)
    }
  } finally {
    await copyLog(worker, id, request)
  }
  if (!succeeded(build)) {
    throw new BuiltSiteError(`Cloudflare's build ${id} ended with the outcome "${build.build_outcome ?? 'unknown'}".`)
  }
  const version = await findVersion(worker, id, signal)
  if (version) return version
  throw new BuiltSiteError(
    `Cloudflare's build ${id} succeeded but uploaded no version. Its deploy command must upload one to this Worker.`,
  )
}

async function findVersion(worker: CloudflareWorker, id: string, signal: AbortSignal): Promise<string | undefined> {
  return (await worker.versionOf(id, signal)) ?? lookAgain(() => worker.versionOf(id, signal), signal)
}

/** Copies a build's log, and never throws: a missing log must neither fail a good build nor hide why a bad one failed. */
async function copyLog(worker: CloudflareWorker, id: string, { log, signal }: BuildRequest): Promise<void> {
  log(`Cloudflare build ${id}\n`)
  // The log of a build that ran out of time is the only sign of where it stuck.
  const limit = signal.aborted ? AbortSignal.timeout(LOG_AFTER_ABORT_MS) : signal
  try {
    for await (const page of worker.logPages(id, limit)) log(page)
  } catch (error) {
    log(`The log is incomplete. ${messageOf(error)}\n`)
  }
}

async function lookAgain<Found>(
  find: () => Promise<Found | undefined>,
  signal: AbortSignal,
): Promise<Found | undefined> {
  for (const wait of SECOND_LOOKS_MS) {
    await sleepOrAbort(wait, signal)
    const found = await find()
    if (found) return found
  }
  return undefined
}
