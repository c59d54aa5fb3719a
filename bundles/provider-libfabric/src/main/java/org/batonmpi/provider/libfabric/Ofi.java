package org.batonmpi.provider.libfabric;

import org.batonmpi.posix.library.C;
import org.batonmpi.posix.library.Native;

/** The constants and offsets of libfabric's headers. Most of its calls are inline, and go through tables in objects. */
final class Ofi {
    /** More than any attribute struct. */
    @C("256 * (sizeof(struct fi_cq_err_entry) <= 256 && sizeof(struct fi_av_attr) <= 256)")
    static final int STRUCT_BYTES = 256;

    @C("FI_VERSION(1, 17)")
    static final int API_VERSION = 1 << 16 | 17;

    /** From this version on, EFA uses RDMA reads on all its devices. */
    @C("FI_VERSION(1, 18)")
    static final int PREFERRED_API_VERSION = 1 << 16 | 18;

    static final int FI_MSG = 2;
    static final int FI_TAGGED = 8;
    static final int FI_RECV = 1024;
    static final int FI_SEND = 2048;
    static final long FI_CONTEXT = 1L << 59;
    static final long FI_CONTEXT2 = 1L << 52;
    static final int FI_ORDER_SAS = 256;
    static final int FI_EP_RDM = 3;
    static final int FI_THREAD_DOMAIN = 3;
    static final int FI_RM_ENABLED = 2;
    static final int FI_MR_LOCAL = 4;
    static final int FI_MR_VIRT_ADDR = 16;
    static final int FI_MR_ALLOCATED = 32;
    static final int FI_MR_PROV_KEY = 64;
    static final int FI_MR_ENDPOINT = 512;
    static final int FI_CQ_FORMAT_TAGGED = 4;
    static final int FI_ENABLE = 6;
    static final long FI_ADDR_UNSPEC = -1L;

    static final int FI_EAGAIN = 11;
    static final int FI_ENOMEM = 12;
    static final int FI_ECONNRESET = 104;
    static final int FI_ENOTCONN = 107;
    static final int FI_EHOSTUNREACH = 113;
    static final int FI_ECANCELED = 125;
    static final int FI_EAVAIL = 259;
    static final int FI_ETRUNC = 265;

    @C("offsetof(struct fi_info, next)")
    static final int INFO_NEXT = 0;

    @C("offsetof(struct fi_info, caps)")
    static final int INFO_CAPS = 8;

    @C("offsetof(struct fi_info, mode)")
    static final int INFO_MODE = 16;

    @C("offsetof(struct fi_info, tx_attr)")
    static final int INFO_TX_ATTR = 72;

    @C("offsetof(struct fi_info, rx_attr)")
    static final int INFO_RX_ATTR = 80;

    @C("offsetof(struct fi_info, ep_attr)")
    static final int INFO_EP_ATTR = 88;

    @C("offsetof(struct fi_info, domain_attr)")
    static final int INFO_DOMAIN_ATTR = 96;

    @C("offsetof(struct fi_info, fabric_attr)")
    static final int INFO_FABRIC_ATTR = 104;

    @C("offsetof(struct fi_tx_attr, inject_size)")
    static final int TX_INJECT_SIZE = 40;

    @C("offsetof(struct fi_tx_attr, msg_order)")
    static final int TX_MSG_ORDER = 24;

    @C("offsetof(struct fi_rx_attr, msg_order)")
    static final int RX_MSG_ORDER = 24;

    @C("offsetof(struct fi_rx_attr, iov_limit)")
    static final int RX_IOV_LIMIT = 56;

    @C("offsetof(struct fi_ep_attr, type)")
    static final int EP_ATTR_TYPE = 0;

    @C("offsetof(struct fi_ep_attr, max_msg_size)")
    static final int EP_ATTR_MAX_MSG_SIZE = 16;

    @C("offsetof(struct fi_ep_attr, mem_tag_format)")
    static final int EP_ATTR_MEM_TAG_FORMAT = 56;

    @C("offsetof(struct fi_domain_attr, name)")
    static final int DOMAIN_ATTR_NAME = 8;

    @C("offsetof(struct fi_domain_attr, threading)")
    static final int DOMAIN_ATTR_THREADING = 16;

    @C("offsetof(struct fi_domain_attr, resource_mgmt)")
    static final int DOMAIN_ATTR_RESOURCE_MGMT = 28;

    @C("offsetof(struct fi_domain_attr, mr_mode)")
    static final int DOMAIN_ATTR_MR_MODE = 36;

    @C("offsetof(struct fi_fabric_attr, prov_name)")
    static final int FABRIC_ATTR_PROV_NAME = 16;

    @C("offsetof(struct fi_cq_attr, format)")
    static final int CQ_ATTR_FORMAT = 16;

    @C("sizeof(struct fi_cq_tagged_entry)")
    static final int ENTRY_BYTES = 48;

    @C("offsetof(struct fi_cq_tagged_entry, op_context)")
    static final int ENTRY_OP_CONTEXT = 0;

    @C("offsetof(struct fi_cq_tagged_entry, len)")
    static final int ENTRY_LEN = 16;

    @C("offsetof(struct fi_cq_err_entry, op_context)")
    static final int ERROR_OP_CONTEXT = 0;

    @C("offsetof(struct fi_cq_err_entry, err)")
    static final int ERROR_ERR = 56;

    @C("sizeof(struct fi_context2)")
    static final int CONTEXT_BYTES = 64;

    @C("offsetof(struct fid, ops)")
    static final int FID_OPS = 16;

    @C("offsetof(struct fi_ops, close)")
    static final int OPS_CLOSE = 8;

    @C("offsetof(struct fi_ops, bind)")
    static final int OPS_BIND = 16;

    @C("offsetof(struct fi_ops, control)")
    static final int OPS_CONTROL = 24;

    @C("offsetof(struct fid_fabric, ops)")
    static final int FABRIC_OPS = 24;

    @C("offsetof(struct fi_ops_fabric, domain)")
    static final int FABRIC_OPS_DOMAIN = 8;

    @C("offsetof(struct fid_domain, ops)")
    static final int DOMAIN_OPS = 24;

    @C("offsetof(struct fid_domain, mr)")
    static final int DOMAIN_MR = 32;

    @C("offsetof(struct fi_ops_domain, av_open)")
    static final int DOMAIN_OPS_AV_OPEN = 8;

    @C("offsetof(struct fi_ops_domain, cq_open)")
    static final int DOMAIN_OPS_CQ_OPEN = 16;

    @C("offsetof(struct fi_ops_domain, endpoint)")
    static final int DOMAIN_OPS_ENDPOINT = 24;

    @C("offsetof(struct fi_ops_mr, reg)")
    static final int MR_OPS_REG = 8;

    @C("offsetof(struct fid_mr, mem_desc)")
    static final int MR_MEM_DESC = 24;

    @C("offsetof(struct fid_ep, ops)")
    static final int EP_OPS = 24;

    @C("offsetof(struct fid_ep, cm)")
    static final int EP_CM = 32;

    @C("offsetof(struct fid_ep, msg)")
    static final int EP_MSG = 40;

    @C("offsetof(struct fid_ep, tagged)")
    static final int EP_TAGGED = 56;

    @C("offsetof(struct fi_ops_ep, cancel)")
    static final int EP_OPS_CANCEL = 8;

    @C("offsetof(struct fi_ops_cm, setname)")
    static final int CM_SETNAME = 8;

    @C("offsetof(struct fi_ops_cm, getname)")
    static final int CM_GETNAME = 16;

    @C("offsetof(struct fi_ops_msg, recv)")
    static final int MSG_RECV = 8;

    @C("offsetof(struct fi_ops_msg, send)")
    static final int MSG_SEND = 32;

    @C("offsetof(struct fi_ops_msg, inject)")
    static final int MSG_INJECT = 56;

    @C("offsetof(struct fi_ops_tagged, recv)")
    static final int TAGGED_RECV = 8;

    @C("offsetof(struct fi_ops_tagged, recvv)")
    static final int TAGGED_RECVV = 16;

    @C("offsetof(struct fi_ops_tagged, send)")
    static final int TAGGED_SEND = 32;

    @C("offsetof(struct fid_av, ops)")
    static final int AV_OPS = 24;

    @C("offsetof(struct fi_ops_av, insert)")
    static final int AV_OPS_INSERT = 8;

    @C("offsetof(struct fid_cq, ops)")
    static final int CQ_OPS = 24;

    @C("offsetof(struct fi_ops_cq, read)")
    static final int CQ_OPS_READ = 8;

    @C("offsetof(struct fi_ops_cq, readerr)")
    static final int CQ_OPS_READERR = 24;

    private Ofi() {}

    /** Returns a function from the table that an object points to. */
    static long function(long object, int table, int entry) {
        return Native.word(Native.word(object + table) + entry);
    }

    /** Closes any object. */
    static void close(long object) {
        Native.call(function(object, FID_OPS, OPS_CLOSE), object);
    }
}
