import { Option, type Command } from 'commander'
import { SCHEDULE_KINDS } from '@/lib/content/documents/pending'
import { adoptNewerZoneRules } from '@/lib/platform/time/newer-rules'
import { RELEASE_STEPS, type ReleaseStep } from '@/lib/publishing/releases/release-wording'
import { DATE_ORDERS } from '@/lib/transfer/import/options'
import { withAddress, withWorkspace, type Connection } from './connect'
import { exportTo, type ExportOptions } from './export'
import { importFiles, type ImportOptions } from './import'
import { runAndReport } from './outcome'
import { pause, resume } from './pause'
import { queue, type QueueOptions } from './queue'
import { listReleases, showRelease, takeStep, type ListOptions, type StepOptions } from './release'
import { reviewSchedules, type ReviewOptions } from './review'
import { schedule, type ScheduleOptions } from './schedule'
import { sweep } from './sweep'
import { withTime } from './time-options'

/** Collects an option's values, which may be separated by spaces or by commas. */
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(',').filter(Boolean)]

const YES = 'do it: without this it is only previewed'

function withYes(command: Command): Command {
  return command.option('-y, --yes', YES).option('--allow-skipped', 'exit with 0 even if pages are skipped')
}

export function addRemoteCommands(program: Command): void {
  adoptNewerZoneRules()
  const scheduling = program
    .command('schedule')
    .description('Schedule pages to go live together')
    .option('--ids <ids...>', 'these documents', collect)
    .option('--set <name>', 'the pages of a set')
    .option('--source-ids <revisions...>', 'the pages that were saved from these revisions', collect)
    .option('--range <range>', 'the same, for the commits in a git range such as v1.2..HEAD')
    .option('--release <name>', 'make them one release, and schedule nothing if a page with changes is skipped')
  withTime(scheduling)
    .option('--redate', 'give this date to pages that return to the site, in place of their earlier one')
    .option('--expect <fingerprint>', "schedule nothing unless the versions are those of this preview's fingerprint")
  withWorkspace(withYes(scheduling))
    .addOption(
      new Option('--audience <audience>', "in GitHub Actions, a CI trust's audience").env('PRESSTIME_AUDIENCE'),
    )
    .action((options: ScheduleOptions) => runAndReport(options, () => schedule(options)))

  const listing = program
    .command('queue')
    .description('List the schedules and releases that need a person')
    .option('--all', 'list every schedule, and every release that has a date')
    .option('--collection <path>', 'only in this collection')
    .option('--check', 'exit with 3 if any needs a person')
  withWorkspace(listing).action((options: QueueOptions) => runAndReport(options, () => queue(options)))

  const summaries = { confirm: 'Arm suspended schedules again, or approve requests', cancel: 'Cancel schedules' }
  for (const action of ['confirm', 'cancel'] as const) {
    const command = program
      .command(action)
      .description(summaries[action])
      .argument(
        '<pages...>',
        'document ids, or id@versionId@fingerprint as a preview prints them, to act only on what it showed',
      )
      .addOption(new Option('--kind <kind>', 'which of their schedules (default: publish)').choices(SCHEDULE_KINDS))
    withWorkspace(withYes(command)).action((names: string[], options: ReviewOptions) =>
      runAndReport(options, () => reviewSchedules(action, names, options)),
    )
  }

  addReleaseCommands(program.command('release').description('List, show and act on releases'))

  withWorkspace(program.command('pause').description("Hold all of the workspace's schedules")).action(
    (options: Connection) => runAndReport(options, () => pause(options)),
  )
  withWorkspace(
    program.command('resume').description('End a pause. What is past its time needs re-confirmation'),
  ).action((options: Connection) => runAndReport(options, () => resume(options)))

  addTransferCommands(program)

  withAddress(program.command('sweep').description('Publish what is due, as a cron call does'))
    .addOption(new Option('--secret <secret>', 'the secret of the sweep route').env('CRON_SECRET'))
    .action((options: Connection & { secret?: string }) => runAndReport(options, () => sweep(options)))
}

const STEP_SUMMARIES: Record<ReleaseStep, string> = {
  schedule: 'Give a release a time, or another one',
  confirm: 'Arm a suspended release again, or approve it',
  publish: 'Send a release out now',
  split: 'Send what is ready, and move the rest to a new release',
  cancel: "Take a release's date away, and keep its pages",
}

function addReleaseCommands(group: Command): void {
  const listing = group
    .command('list')
    .description('List the releases that have yet to go out')
    .option('--all', 'also those that have gone out, newest first')
  withWorkspace(listing).action((options: ListOptions) => runAndReport(options, () => listReleases(options)))

  const showing = group
    .command('show')
    .description("List a release's pages, with their problems")
    .argument('<release>', 'its id or its name')
  withWorkspace(showing).action((name: string, options: Connection) =>
    runAndReport(options, () => showRelease(name, options)),
  )

  for (const step of RELEASE_STEPS) {
    const command = group
      .command(step)
      .description(STEP_SUMMARIES[step])
      .argument('<release>', 'its id or its name, or id@fingerprint as a preview prints it')
    if (step === 'schedule') {
      withTime(command).option(
        '--not-after <instant>',
        'past this, it needs re-confirmation in place of going out late',
      )
    }
    withWorkspace(command.option('-y, --yes', YES)).action((name: string, options: StepOptions) =>
      runAndReport(options, () => takeStep(step, name, options)),
    )
  }
}

function addTransferCommands(program: Command): void {
  const importing = program
    .command('import')
    .description('Import a calendar, Markdown, or a WordPress, Ghost or Presstime export')
    .argument('<files...>', 'one file of any kind, or Markdown files and folders')
    .option('--collection <path>', "where the pages go: only Presstime's own export needs none")
    .option('--zone <zone>', "the IANA zone of dates that name none (default: the workspace's)")
    .option('--default-time <time>', 'the time of dates that have none, such as 09:00')
    .addOption(
      new Option('--date-order <order>', 'whether 03/04/2027 has its day or its month first').choices(DATE_ORDERS),
    )
    .option('--sheet <name>', "a workbook's sheet")
    .option('--column <role=header>', 'read a role from this column, or from none', (pair, earlier: string[] = []) => [
      ...earlier,
      pair,
    ])
    .option('--site-url <address>', "the old Ghost site's address, for its links and images")
    .option('--backdate', 'publish calendar rows and scheduled posts whose time has passed')
    .option('--plan', 'put rows that have no page to schedule on the calendar')
    .option('--approve', 'approve the pages that need it before they go out')
    .option('--expect <fingerprint>', "import nothing unless the pages are those of this preview's fingerprint")
  withWorkspace(withYes(importing)).action((names: string[], options: ImportOptions) =>
    runAndReport(options, () => importFiles(names, options)),
  )

  const exporting = program
    .command('export')
    .description('Save documents, images and schedules as a zip of Markdown')
    .argument('[file]', "where to save it (default: the workspace's slug, with .zip)")
    .option('--collection <path>', 'only this collection')
    .option('--schedule', 'save the schedule as CSV instead, as a name that ends in .csv does')
  withWorkspace(exporting).action((name: string | undefined, options: ExportOptions) =>
    runAndReport(options, () => exportTo(name, options)),
  )
}
