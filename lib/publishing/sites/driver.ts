export interface BuildRequest {
  /** Every attempt at one commit has the same name, and a later build's sorts later. It is safe as a file's name. */
  name: string
  commit: string
  /** The side branch that the commit is on. */
  branch: string
  /** Writes the commit's files into an empty folder. */
  checkout: (folder: string) => Promise<void>
  /** Adds to the log that is kept with the deployment. */
  log: (text: string) => void
  /** Aborted when the time is up, or the server is stopping. */
  signal: AbortSignal
}

/** How a commit becomes a served site. Any instance may repeat any call, after a crash at any line. */
export interface Driver {
  /** Throws if the host would show a side branch to anyone. It is asked before a page that is not due yet is pushed. */
  requirePrivate?: (signal: AbortSignal) => Promise<void>
  /** Builds without serving, or finds the build that is finished or under way already. Gives the artifact's name. */
  build: (request: BuildRequest) => Promise<string>
  /** Serves an artifact, all at once. */
  activate: (artifact: string) => Promise<void>
  /** Deletes what is old or was never served, except the artifacts that are yet to be served. */
  prune?: (pending: string[]) => Promise<void>
}

/** A failure whose message holds no secret, and is shown to editors as it is. */
export class BuiltSiteError extends Error {
  override readonly name = 'BuiltSiteError'
}
