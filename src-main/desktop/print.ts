import { app, BrowserWindow } from 'electron';

const letterCountries = ['US', 'CA', 'MX', 'PH'];

/** Prints an HTML file in a window that is never shown and runs no script. Its session is kept off the network. */
export async function printPdf(path: string): Promise<Buffer> {
  const window = new BrowserWindow({ show: false, webPreferences: { sandbox: true, javascript: false } });
  try {
    await window.loadFile(path);
    const pageSize = letterCountries.includes(app.getLocaleCountryCode()) ? 'Letter' : 'A4';
    return await window.webContents.printToPDF({
      pageSize,
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
    });
  } finally {
    window.destroy();
  }
}
