import { Option, type Command } from 'commander'
import { SCHEDULE_KINDS } from '../../lib/content/pending.js'
import { act, type ActOptions } from './act'
import { withAddress, withWorkspace, type Connection } from './connect'
import { report } from './outcome'
import { queue, type QueueOptions } from './queue'
import { schedule, type ScheduleOptions } from './schedule'
import { sweep } from './sweep'

/** A list may be given with spaces or with commas. */
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(',').filter(Boolean)]

function withYes(command: Command): Command {
  return command
    .option('-y, --yes', 'do it: without this it is only previewed')
    .option('--allow-skipped', 'exit with 0 even if pages are skipped')
}

export function addRemoteCommands(program: Command): void {
  const scheduling = program
    .command('schedule')
    .description('Schedule pages to go live together')
    .option('--ids <ids...>', 'these documents', collect)
    .option('--set <name>', 'the pages of a set')
    .option('--source-ids <revisions...>', 'the pages that were saved from these revisions', collect)
    .option('--range <range>', 'the same, for the commits in a git range such as v1.2..HEAD')
    .requiredOption('--at <time>', 'an instant such as 2030-06-03T07:00Z, or a wall time with --zone')
    .option('--zone <zone>', 'an IANA zone, such as Europe/Paris')
    .option('--backdate', 'admit a time that has passed, which publishes at once')
    .option('--expect <fingerprint>', "schedule nothing unless the versions are those of this preview's fingerprint")
  withWorkspace(withYes(scheduling))
    .addOption(
      new Option('--audience <audience>', "in GitHub Actions, a CI trust's audience").env('PRESSTIME_AUDIENCE'),
    )
    .action((options: ScheduleOptions) => report(options, () => schedule(options)))

  const listing = program
    .command('queue')
    .description('List the schedules that need a person')
    .option('--all', 'list every schedule')
    .option('--collection <path>', 'only in this collection')
    .option('--check', 'exit with 3 if any needs a person')
  withWorkspace(listing).action((options: QueueOptions) => report(options, () => queue(options)))

  const summaries = { confirm: 'Arm suspended schedules again, or approve requests', cancel: 'Cancel schedules' }
  for (const action of ['confirm', 'cancel'] as const) {
    const command = program
      .command(action)
      .description(summaries[action])
      .argument('<pages...>', 'document ids, each of which may be pinned to a version as id@versionId')
      .addOption(new Option('--kind <kind>', 'which of their schedules (default: publish)').choices(SCHEDULE_KINDS))
    withWorkspace(withYes(command)).action((names: string[], options: ActOptions) =>
      report(options, () => act(action, names, options)),
    )
  }

  withAddress(program.command('sweep').description('Publish what is due, as a cron call does'))
    .addOption(new Option('--secret <secret>', 'the secret of the sweep route').env('CRON_SECRET'))
    .action((options: Connection & { secret?: string }) => report(options, () => sweep(options)))
}
