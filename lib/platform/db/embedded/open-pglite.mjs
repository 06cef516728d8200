import fs from 'node:fs'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'

const SETTINGS = {
  fsync: 'on',
  // PGlite's `fdatasync`, which is the default, does nothing.
  wal_sync_method: 'fsync',
  // PGlite's `posix_fallocate` reserves no space, so a full disk would fail a later write and not the file's growth.
  file_extend_method: 'write_zeros',
  // A checkpoint writes a file for replication origins, which would fail on a full disk.
  max_active_replication_origins: '0',
  // How much of the log a checkpoint keeps for reuse.
  min_wal_size: '32MB',
  max_wal_size: '48MB',
  // All of it is resident from the start, and the operating system caches the files too.
  shared_buffers: '32MB',
  log_min_messages: 'fatal',
  log_min_error_statement: 'panic',
  log_line_prefix: '',
}

const START_PARAMS = [
  // `-F` turns syncing off.
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
]

/**
 * The part of Emscripten's file system for Node that a sync needs.
 * @typedef {object} NodeFiles
 * @property {{ fsync?: (stream: { nfd: number, node: { isFolder: boolean } }) => number }} stream_ops
 * @property {(operation: () => void) => void} tryFSOperation  Turns Node's error into PostgreSQL's `errno`.
 */

/**
 * Opens PGlite so that a commit is on the disk before it is acknowledged. Nobody else may have `folder` open.
 * @param {string} folder
 * @param {(message: string) => void} onFatal  Gets what PostgreSQL says as it fails.
 * @returns {Promise<PGlite>}
 */
export function openPglite(folder, onFatal) {
  // PostgreSQL refuses to start if a power cut has left this file empty.
  fs.rmSync(join(folder, 'postmaster.pid'), { force: true })
  return PGlite.create(folder, {
    startParams: START_PARAMS,
    onStderr: (line) => {
      if (/^(FATAL|PANIC):/.test(line)) onFatal(line.replace(/^\w+:\s*/, ''))
      return false
    },
    // An extension is set up before PostgreSQL starts, so recovery syncs too.
    extensions: {
      sync: {
        name: 'sync',
        setup: (_, options) =>
          Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, addSync] } }),
      },
    },
  })
}

/**
 * Adds `fsync` to Emscripten's file system, which otherwise reports success without syncing.
 * @param {{ NODEFS: NodeFiles }} module
 * @returns {void}
 */
function addSync({ NODEFS }) {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    // Windows cannot sync a folder.
    if (!(node.isFolder && process.platform === 'win32')) NODEFS.tryFSOperation(() => fs.fsyncSync(nfd))
    return 0
  }
}
