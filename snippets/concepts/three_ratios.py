cases = {  # TP, FP, TN
    "hundred customers": (10, 2, 83),
    "rule over €250": (500, 8_910, 90_090),
}

print("                   FP/(FP+TN)   FP:TP  FP/(TP+FP)")
for name, (tp, fp, tn) in cases.items():
    rate, ratio, share = fp / (fp + tn), fp / tp, fp / (tp + fp)
    print(f"{name:18}{rate:11.2%}{ratio:6.1f}:1{share:12.1%}")
