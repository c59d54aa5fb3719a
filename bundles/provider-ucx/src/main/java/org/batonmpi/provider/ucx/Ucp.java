package org.batonmpi.provider.ucx;

import org.batonmpi.posix.library.C;

/** The constants and offsets of {@code ucp/api/ucp.h}. Each parameter struct begins with a mask of its fields. */
final class Ucp {
    /** More than any parameter struct, which grow from version to version. */
    @C("512 * (sizeof(ucp_worker_params_t) <= 512 && sizeof(ucp_ep_params_t) <= 512)")
    static final int STRUCT_BYTES = 512;

    @C("UCS_ERR_LAST")
    static final int LAST_ERROR = -100;

    static final int UCP_PARAM_FIELD_FEATURES = 1;
    static final int UCP_PARAM_FIELD_ESTIMATED_NUM_EPS = 64;
    static final int UCP_PARAM_FIELD_ESTIMATED_NUM_PPN = 128;
    static final int UCS_CONFIG_PRINT_CONFIG = 1;
    static final int UCP_FEATURE_TAG = 1;
    static final int UCP_FEATURE_AM = 64;
    static final int UCP_WORKER_PARAM_FIELD_THREAD_MODE = 1;
    static final int UCS_THREAD_MODE_SERIALIZED = 1;
    static final int UCP_EP_PARAM_FIELD_REMOTE_ADDRESS = 1;
    static final int UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE = 2;
    static final int UCP_EP_PARAM_FIELD_ERR_HANDLER = 4;
    static final int UCP_ERR_HANDLING_MODE_PEER = 1;
    static final int UCP_OP_ATTR_FIELD_DATATYPE = 8;
    static final int UCP_DATATYPE_IOV = 2;
    static final int UCP_OP_ATTR_FIELD_FLAGS = 16;
    static final int UCP_OP_ATTR_FLAG_NO_IMM_CMPL = 65536;
    static final int UCP_OP_ATTR_FIELD_MEMH = 256;
    static final int UCP_MEM_MAP_PARAM_FIELD_ADDRESS = 1;
    static final int UCP_MEM_MAP_PARAM_FIELD_LENGTH = 2;
    static final int UCP_EP_CLOSE_FLAG_FORCE = 1;
    static final int UCP_AM_SEND_FLAG_REPLY = 1;
    static final int UCP_AM_SEND_FLAG_EAGER = 2;
    static final int UCP_AM_FLAG_WHOLE_MSG = 1;
    static final int UCP_AM_HANDLER_PARAM_FIELD_ID = 1;
    static final int UCP_AM_HANDLER_PARAM_FIELD_FLAGS = 2;
    static final int UCP_AM_HANDLER_PARAM_FIELD_CB = 4;

    static final int UCS_OK = 0;
    static final int UCS_INPROGRESS = 1;
    static final int UCS_ERR_UNREACHABLE = -6;
    static final int UCS_ERR_MESSAGE_TRUNCATED = -9;
    static final int UCS_ERR_CANCELED = -16;
    static final int UCS_ERR_CONNECTION_RESET = -25;
    static final int UCS_ERR_ENDPOINT_TIMEOUT = -80;

    @C("offsetof(ucp_params_t, features)")
    static final int PARAMS_FEATURES = 8;

    @C("offsetof(ucp_params_t, estimated_num_eps)")
    static final int PARAMS_ESTIMATED_NUM_EPS = 56;

    @C("offsetof(ucp_params_t, estimated_num_ppn)")
    static final int PARAMS_ESTIMATED_NUM_PPN = 64;

    @C("offsetof(ucp_worker_params_t, thread_mode)")
    static final int WORKER_THREAD_MODE = 8;

    @C("offsetof(ucp_ep_params_t, address)")
    static final int EP_ADDRESS = 8;

    @C("offsetof(ucp_ep_params_t, err_mode)")
    static final int EP_ERR_MODE = 16;

    @C("offsetof(ucp_ep_params_t, err_handler.cb)")
    static final int EP_ERR_HANDLER_CB = 24;

    @C("offsetof(ucp_request_param_t, flags)")
    static final int REQUEST_FLAGS = 4;

    @C("offsetof(ucp_request_param_t, datatype)")
    static final int REQUEST_DATATYPE = 24;

    @C("offsetof(ucp_request_param_t, memh)")
    static final int REQUEST_MEMH = 64;

    @C("offsetof(ucp_mem_map_params_t, address)")
    static final int MAP_ADDRESS = 8;

    @C("offsetof(ucp_mem_map_params_t, length)")
    static final int MAP_LENGTH = 16;

    @C("offsetof(ucp_am_handler_param_t, id)")
    static final int HANDLER_ID = 8;

    @C("offsetof(ucp_am_handler_param_t, flags)")
    static final int HANDLER_FLAGS = 12;

    @C("offsetof(ucp_am_handler_param_t, cb)")
    static final int HANDLER_CB = 16;

    @C("offsetof(ucp_tag_recv_info_t, length)")
    static final int INFO_LENGTH = 8;

    private Ucp() {}
}
