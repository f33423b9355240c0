import { BarChart, BoxplotChart, HeatmapChart, LineChart, ScatterChart } from 'echarts/charts';
import {
  DataZoomComponent,
  GraphicComponent,
  GridComponent,
  LegendPlainComponent,
  TitleComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
} from 'echarts/components';
import { use as register } from 'echarts/core';
import { CanvasRenderer, SVGRenderer } from 'echarts/renderers';

register([BarChart, BoxplotChart, HeatmapChart, LineChart, ScatterChart, CanvasRenderer, SVGRenderer]);
register([DataZoomComponent, GraphicComponent, GridComponent, LegendPlainComponent]);
register([TitleComponent, TooltipComponent, VisualMapContinuousComponent]);

export { init } from 'echarts/core';
