export const channels = {
  call: 'assay:call',
  event: 'assay:event',
  listening: 'assay:listening',
  chooseFiles: 'assay:choose-files',
  chooseFolder: 'assay:choose-folder',
  chooseSavePath: 'assay:choose-save-path',
  server: 'assay:server',
  setTheme: 'assay:set-theme',
} as const;
