export type {
  Action,
  ActionResult,
  Comparison,
  ElementQuery,
  ElementState,
  Image,
  PictureArea,
  Recording,
  Screenshot,
  SourceNode,
  SuiteDevice,
  SuiteElement,
} from './device.ts';
export { exportTrace, type ExportedSuite } from './export/project.ts';
export { selectSteps } from './export/select.ts';
export { FORMAT_GUIDE, keywordGuide } from './guide.ts';
export { openHost, type HostAccess } from './host.ts';
export { findSource as findFlows } from './maestro/load/source.ts';
export { flowGuide } from './maestro/guide.ts';
export { exportFlow, variableFlags } from './maestro/export/flow.ts';
export { loadWorkspace } from './maestro/load/workspace.ts';
export { runFlows, type FlowOptions } from './maestro/run/run-flows.ts';
export { appOf } from './project/config.ts';
export { emptyProject, loadProject, outputFolder } from './project/load.ts';
export { reportFolderOf } from './report/folder.ts';
export type { DriverSource } from './project/types.ts';
export { beginReports, writeReports } from './report/files.ts';
export { forPeople } from './report/for-people.ts';
export { htmlOf } from './report/html.ts';
export { pageSourceXml } from './report/markup.ts';
export { caseLines, countsOf, healingText, stepLine, summaryOf } from './report/summary.ts';
export type { CaseResult, Failure, Mark, RunResult, StepResult } from './results.ts';
export { appUnderTest } from './run/app-under-test.ts';
export { refusedRun } from './run/outcomes.ts';
export { runKeyword, runSuite, type KeywordState } from './run/run.ts';
