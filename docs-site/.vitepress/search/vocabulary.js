// The everyday words of a complaint. A word that belongs to one fault is a keyword of its lab, and is not here.

const words = (text) => text.trim().split(/\s+/)

/** Words that make a sentence, and say nothing about its subject. */
export const FILLERS = new Set(
  words(`
  a about after all also always am an and any are aren as at be been being but by can cannot cant could d did didn do does
  doesn doesnt don dont during even for from get gets getting got had has have having how i if in into is isn it its just
  keep keeps ll m me my no not of on or our please re s should so some t than that the their them then there these they
  this to us ve very was wasn we were what when whenever where which while who why will with won wont would you your
  bug issue problem fix happens seems causes causing using
  的 了 吗 呢 啊 吧 呀 着 过 得 地 是 在 有 和 与 或 把 被 给 让 对 就 都 也 还 又 很 太 会 要 能 我 你 它 这 那 个 里 上 时 后
  到 不 没 才 却 我的 我们 你的 它的 这个 那个 一个 为什么 为何 为啥 什么 怎么 怎么办 怎样 怎么样 如何 回事 请问 解决 修复
  问题 原因 导致 出现 遇到 使用 一直 总是 老是 经常 可以 无法 不能 不是 但是 而且 因为 所以 时候 以后 之后 已经 特别 非常`),
)

/** In a symptom, any word of a line may stand for another. */
export const SYNONYMS = `
  model LLM GPT 模型 大模型
  agent bot chatbot assistant AI 智能体 机器人 助手
  provider vendor API OpenAI Anthropic 服务商 厂商 接口
  user customer person people 用户 客户
  answer reply response output 回答 回复 响应 输出 返回
  chat conversation session dialogue 对话 会话 聊天
  tool function 工具 函数
  argument args parameter param field 参数 字段
  call invoke execute 调用 执行
  data information content 数据 信息 内容
  picture image screenshot photo 图片 图像 截图 照片
  email mail 邮件
  character char symbol 字符 符号 汉字
  reasoning thinking thought 思考 推理
  summary summarise compaction compact compress compression 摘要 总结 压缩
  trim truncate prune drop 截断 裁剪 裁掉 删掉
  save store persist write written 保存 写入 存储 持久化
  stream SSE 流式
  production prod deploy deployment 生产环境 线上 上线 部署
  start startup boot init launch 启动 初始化
  backup fallback secondary 备用
  listener subscriber handler 监听 订阅
  bill cost charge expensive money spend 账单 计费 费用 成本 花钱 花了
  error fail failure exception 报错 错误 失败 异常
  reject refuse 拒绝
  crash kill terminate shutdown die 崩溃 挂了 宕机 关机
  stuck hang freeze frozen unresponsive 卡住 卡死 转圈 没反应
  endless forever infinite indefinitely 无限 不停 没完没了
  again repeat twice duplicate 反复 重复
  slow latency delay lag 慢 延迟
  lost lose loss gone missing vanish disappear wipe skip 丢失 丢了 消失 没了 不见 少了
  forget forgot forgotten remember recall 忘记 遗忘 忘了 记得 记住
  empty blank nothing null 空 空白 为空
  broken break corrupt damage invalid malformed bad 损坏 坏了 非法
  garbled weird strange unreadable 乱码 奇怪
  exceed over beyond 超过 超出
  grow increase rise climb 增长 上涨 变大
  show see visible display appear print expose 显示 看到 展示 打印
  concurrent simultaneous parallel 并发 同时
  another other else different 别人 其他 另一个
  ask approval permission confirmation consent 确认 同意 允许 批准
  invent lie fake fabricate hallucinate hallucination 编造 虚构 撒谎
  sometimes occasionally intermittent randomly 偶尔 有时 随机
`
  .trim()
  .split('\n')
  .map(words)
